package io.taintwise.authoring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import io.taintwise.authoring.test.TestRun;
import io.taintwise.authoring.test.TestRunner;
import io.taintwise.manifest.Folders;
import io.taintwise.rulebook.RuleInfo;
import io.taintwise.rulebook.Sources;
import io.taintwise.testing.Fixtures;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

class ShippedRulesTest {
  private static final Path RULES = Path.of("rules");

  private static final TestRun RUN =
      new TestRunner(Fixtures.RULEBOOK, Sources.BUILT_IN_ONLY).run(List.of(RULES), "");

  @TestFactory
  Stream<DynamicTest> passTheirTests() {
    return RUN.outcomes().stream()
        .map(
            each ->
                dynamicTest(
                    each.file() + ": " + each.name(), () -> assertThat(each.failures()).isEmpty()));
  }

  @Test
  void areAllFiredByATest() {
    assertThat(RUN.counted()).isEqualTo(Fixtures.SHIPPED.rules().size());
    assertThat(RUN.unfired()).extracting(RuleInfo::name).isEmpty();
  }

  @Test
  void haveTheirTestsBesideThem() {
    assertThat(Folders.files(RULES, Sources::isRuleFile))
        .allSatisfy(
            file -> assertThat(Path.of(file.toString().replace(".drl", ".test.yaml"))).exists());
  }
}
