package io.taintwise.docs;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.taintwise.authoring.editor.FactDocs;
import io.taintwise.fact.outcome.WarningCode;
import io.taintwise.manifest.Folders;
import io.taintwise.testing.Fixtures;
import java.io.IOException;
import java.nio.file.Path;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ReferenceTest {
  @Test
  void theGeneratedFilesAreWhatTheSourceSays() throws IOException {
    GeneratedFiles.all()
        .forEach(
            (name, text) -> {
              Path page = Path.of(name);
              if (System.getenv("REWRITE_REFERENCE") != null) {
                Fixtures.write(page, text);
              }
              assertThat(Fixtures.read(page).equals(text))
                  .as("%s is current; docs/development.md says how to rewrite it", page)
                  .isTrue();
            });
  }

  @Test
  void everyFactIsThereAndSaysWhatItIs() {
    String pages = String.join("", ReferencePages.all().values());
    assertThat(FactDocs.types())
        .hasSizeGreaterThan(200)
        .allSatisfy(
            type -> {
              assertThat(pages.contains("### " + type.getSimpleName() + "\n"))
                  .as(type.getName())
                  .isTrue();
              assertThat(FactDocs.of(type)).as(type.getName()).isNotEmpty();
            });
  }

  @Test
  void everyCodeIsGivenSomewhereAndNothingShippedGoesWithoutOne() {
    String source =
        Stream.of("src/main/java", "rules")
            .flatMap(
                folder ->
                    Folders.files(
                        Path.of(folder),
                        name ->
                            name.matches(".*\\.(java|drl)")
                                && !name.matches("(Warning|Caveat)\\.java"))
                        .stream())
            .map(Fixtures::read)
            .collect(joining());
    assertThat(WarningCode.values())
        .filteredOn(code -> !source.contains("WarningCode." + code.name()))
        .containsExactly(WarningCode.OWN_RULE);
    assertThat(
            Pattern.compile("\\bWarning\\.about\\w*\\(.*|Caveat\\.\\w+\\(\\$.*")
                .matcher(source)
                .results()
                .map(MatchResult::group))
        .isEmpty();
  }
}
