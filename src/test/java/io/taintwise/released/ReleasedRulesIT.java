package io.taintwise.released;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import io.taintwise.authoring.test.TestRunner;
import io.taintwise.engine.Evaluation;
import io.taintwise.fact.policy.RunOptions;
import io.taintwise.manifest.Input;
import io.taintwise.rulebook.RuleSet;
import io.taintwise.rulebook.Sources;
import io.taintwise.testing.ConformanceCase;
import io.taintwise.testing.Fixtures;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * A team may have copied any released rule file. It is an IT because compiling them all is slow.
 */
class ReleasedRulesIT {
  @TempDir static Path folder;
  private static Sources released;
  private static List<ConformanceCase> cases;

  @BeforeAll
  static void unpack() throws IOException {
    try (ZipFile zip = new ZipFile(Released.FOLDER.resolve("rules.zip").toFile())) {
      for (ZipEntry entry : zip.stream().toList()) {
        Fixtures.write(
            folder.resolve(entry.getName()),
            new String(zip.getInputStream(entry).readAllBytes(), UTF_8));
      }
    }
    released = Sources.read(true, folder, null);
    // One build of all files fills the cache for each file alone.
    Fixtures.RULEBOOK.load(released);
    cases = ConformanceCase.all().stream().filter(each -> !each.expect().has("invalid")).toList();
  }

  @Test
  void everyRuleKeepsItsNameAndFile() {
    assertThat(Fixtures.RULEBOOK.load(released).rules().values())
        .filteredOn(rule -> released.rules().contains(rule.file()))
        .hasSize(178)
        .allSatisfy(
            rule ->
                assertThat(Fixtures.SHIPPED.rules().get(rule.name()).file().path())
                    .isEqualTo(rule.file().path()));
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void theWholeFolderDecidesAsBefore(boolean overBuiltIn) {
    Sources sources = new Sources(overBuiltIn, released.rules(), List.of());
    assertThat(new TestRunner(Fixtures.RULEBOOK, sources).run(List.of(folder), "").failures())
        .isEmpty();
    assertDecidesAsShipped(sources, 1);
  }

  @TestFactory
  Stream<DynamicTest> eachFileAloneDecidesAsBefore() {
    return released.rules().stream()
        .map(
            file ->
                dynamicTest(
                    file.path(),
                    () -> {
                      Sources sources = new Sources(true, List.of(file), List.of());
                      Path test = folder.resolve(file.path().replace(".drl", ".test.yaml"));
                      assertThat(
                              new TestRunner(Fixtures.RULEBOOK, sources)
                                  .run(List.of(test), "")
                                  .failures())
                          .isEmpty();
                      assertDecidesAsShipped(sources, 20);
                    }));
  }

  private static void assertDecidesAsShipped(Sources sources, int stride) {
    RuleSet rules = Fixtures.RULEBOOK.load(sources);
    for (int index = 0; index < cases.size(); index += stride) {
      assertThat(answer(rules, cases.get(index)))
          .as(cases.get(index).id())
          .isEqualTo(answer(Fixtures.SHIPPED, cases.get(index)));
    }
  }

  private static String answer(RuleSet rules, ConformanceCase given) {
    Input input = Fixtures.input(ConformanceCase.asList(given.objects()));
    return Fixtures.rendered(Evaluation.once(rules, input, RunOptions.oneShot(false), given.now()))
        .replace(rules.revision(), "");
  }
}
