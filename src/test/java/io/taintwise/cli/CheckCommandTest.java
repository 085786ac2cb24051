package io.taintwise.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.taintwise.testing.Fixtures;
import io.taintwise.testing.Run;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CheckCommandTest {
  private static final String POLICY =
      """
      ---
      apiVersion: taintwise/v1alpha1
      kind: TaintPolicy
      metadata: {name: %s}
      spec:
        targetKind: Node
        %s: [{conditionType: %s, operator: In, statusValues: ["True"]}]
        taints: [{key: %s, effect: NoExecute}]
      """;

  @TempDir Path folder;

  private Run check(String rule, String policies) {
    Fixtures.write(folder.resolve("rules/mine.drl"), rule);
    Fixtures.write(folder.resolve("policies/mine.yaml"), policies);
    return Run.of(
        "check",
        "--strict",
        "--rules",
        folder.resolve("rules"),
        "--policies",
        folder.resolve("policies"));
  }

  @Test
  void warnsOfWhatTheRulesFindWrongWithAPolicy(@TempDir Path policies) {
    Fixtures.write(
        policies.resolve("d.yaml"),
        """
    {apiVersion: descheduler/v1alpha2, kind: DeschedulerPolicy,
     profiles: [{pluginConfig: [{name: RemovePodsViolatingNodeTaints, args: {excludedTaints: ["gpu*"]}}]}]}""");
    assertThat(Run.of("check", "--policies", policies).out())
        .contains("excludedTaints[0]: `gpu*` is taken literally");
  }

  @Test
  void whatIsShippedIsClean() {
    Run run = Run.of("check", "--strict");
    assertThat(run.status()).as(run.out()).isZero();
  }

  @Test
  void warnsOfWhatLoadsButIsProbablyWrong() {
    Run run =
        check(
            "rule \"mine\" when Node() Pod() then end",
            POLICY.formatted("adds", "addOnConditions", "Bad", "k")
                + POLICY.formatted("removes", "removeOnConditions", "Good", "k")
                + POLICY.formatted("sticks", "addOnConditions", "Bad", "other"));
    assertThat(run.status()).isEqualTo(1);
    assertThat(run.out())
        .contains(
            "conflicts with TaintPolicy/removes",
            "nothing removes other:NoExecute",
            "has no target selector",
            "mine.drl:1",
            "shares no field")
        .doesNotContain("nothing removes k:");
  }

  @Test
  void reportsFaultyRulesAndPoliciesTogether() {
    assertThat(
            check(
                    "rule \"mine\" when Nod() then end",
                    POLICY.formatted("p", "addOnCondition", "Bad", "k"))
                .out())
        .contains(
            "mine.drl:1", "did you mean `Node`", "mine.yaml:7", "did you mean `addOnConditions`");
  }

  @Test
  void warnsOfAPolicyAmongTheRulesUnlessATestReadsIt() {
    Fixtures.write(
        folder.resolve("rules/stray.yaml"),
        POLICY.formatted("p", "removeOnConditions", "Good", "k"));
    assertThat(check("rule \"mine\" when Node() then end", "# none").out())
        .contains("stray.yaml:3", "belongs in the policies folder");
    Fixtures.write(folder.resolve("rules/a.test.yaml"), "given: [stray.yaml]");
    assertThat(check("rule \"mine\" when Node() then end", "# none").status()).isZero();
  }
}
