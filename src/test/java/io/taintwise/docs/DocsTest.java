package io.taintwise.docs;

import static io.taintwise.testing.Fixtures.node;
import static io.taintwise.testing.Fixtures.pod;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.taintwise.rulebook.RuleSet;
import io.taintwise.rulebook.Sources;
import io.taintwise.rulebook.lint.MeaningLint;
import io.taintwise.testing.Fixtures;
import io.taintwise.testing.Page;
import io.taintwise.testing.Run;
import io.taintwise.testing.Walkthrough;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DocsTest {
  private static final Pattern LINK = Pattern.compile("\\]\\(([^)#]*)(?:#([^)]+))?\\)");

  @Test
  void everyLinkLeadsSomewhere() {
    assertThat(Page.all())
        .allSatisfy(
            page ->
                LINK.matcher(page.text())
                    .results()
                    .forEach(
                        link -> {
                          Path target =
                              link.group(1).isEmpty()
                                  ? page.file()
                                  : page.file().resolveSibling(link.group(1));
                          assertThat(target).exists();
                          if (link.group(2) != null) {
                            assertThat(Fixtures.read(target).replace("?\n", "\n"))
                                .containsIgnoringCase(
                                    "# " + link.group(2).replace('-', ' ') + "\n");
                          }
                        }));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "eval",
        "why",
        "where",
        "plan",
        "drain",
        "resilience",
        "replay",
        "check",
        "test",
        "init",
        "facts",
        "lsp",
        "serve"
      })
  void everyFlagIsNamed(String command) {
    String pages = Page.all().stream().map(Page::text).collect(joining());
    assertThat(
            Pattern.compile("--[a-z-]+")
                .matcher(Run.of(command, "--help").out())
                .results()
                .map(flag -> flag.group()))
        .filteredOn(flag -> !pages.contains(flag))
        .isSubsetOf("--output", "--version");
  }

  /** The exceptions are diagrams, and the settings of editors. */
  @Test
  void everyExampleIsPartOfAWalkthrough() {
    assertThat(Page.all().stream().flatMap(page -> page.blocks().stream()))
        .filteredOn(block -> !Walkthrough.uses(block))
        .extracting(Page.Block::language)
        .isSubsetOf("text", "lua", "toml");
  }

  @Test
  void theSampleRulesDoWhatTheySay() {
    String text =
        new Page(Path.of("docs/rules.md"))
            .blocks().stream()
                .filter(block -> block.lead().contains("samples.drl"))
                .map(Page.Block::text)
                .collect(joining());
    RuleSet rules =
        Fixtures.RULEBOOK.load(
            new Sources(true, List.of(Fixtures.file("samples.drl", text)), List.of()));
    String fleet =
        node("a", "{key: k, effect: NoExecute}")
            + pod("first", "a", "")
            + pod("second", "a", "")
                .replace(
                    "metadata: {",
                    "metadata: {labels: {rank: high}, annotations: {example.com/busy-until: soon}, ")
            + pod("ranked", "a", "").replace("metadata: {", "metadata: {labels: {rank: '10'}, ")
            + pod("busy", "a", "")
                .replace(
                    "metadata: {",
                    "metadata: {annotations: {example.com/busy-until: '2026-03-01T13:00:00Z'}, ");
    assertThat(MeaningLint.warnings(rules)).isEmpty();
    assertThat(Fixtures.evaluate(rules, fleet).decisions())
        .extracting(each -> each.action() + " " + each.subject().name())
        .containsExactlyInAnyOrder("Evict first", "Hold second", "Keep ranked", "Hold busy");
  }
}
