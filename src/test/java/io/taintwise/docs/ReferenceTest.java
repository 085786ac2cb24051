package io.taintwise.docs;

import static org.assertj.core.api.Assertions.assertThat;

import io.taintwise.authoring.editor.FactDocs;
import io.taintwise.testing.Fixtures;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class ReferenceTest {
  @Test
  void thePagesAreWhatTheSourceSays() {
    ReferencePages.all()
        .forEach(
            (name, text) -> {
              Path page = Path.of("docs/reference", name);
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
}
