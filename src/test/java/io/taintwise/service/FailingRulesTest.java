package io.taintwise.service;

import static io.taintwise.testing.Fixtures.node;
import static io.taintwise.testing.Fixtures.pod;
import static io.taintwise.testing.Fixtures.tolerating;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.taintwise.problem.Problem;
import io.taintwise.rulebook.Sources;
import io.taintwise.service.reload.EvictionGate;
import io.taintwise.testing.Fixtures;
import io.taintwise.testing.TestService;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What the service does about a rule that throws, runs on or pairs everything up. */
class FailingRulesTest {
  private static final Path ODD_LABEL = Path.of("src/test/resources/faults/one-odd-label");
  private static final String RANKS = Fixtures.read(ODD_LABEL.resolve("ranks.drl"));
  private static final String FLEET = node("a", "{key: k, effect: NoExecute}") + pod("p", "a", "");
  private static final String FREEZE =
      "---\n{apiVersion: taintwise/v1alpha1, kind: EvictionGuard, metadata: {name: g}, spec: {frozen: true}}\n";
  private static final String ON_NO_OBJECT =
      "rule \"mine\" when exists Node(name == \"boom\") Settings($none : disabledRules) then insertLogical(Warning.aboutInput($none[0])); end";

  private TestService service;

  @BeforeEach
  void open(@TempDir Path folder) {
    service = new TestService(folder);
  }

  @AfterEach
  void close() {
    service.close();
  }

  private static String ranked(String name, String rank) {
    return pod(name, "a", "")
        .replace("namespace: shop", "namespace: shop, labels: {rank: '" + rank + "'}");
  }

  @Test
  void oneOddLabelHoldsOnePod() {
    service.reloadRule(RANKS);
    assertThat(service.post(Fixtures.read(Path.of(ODD_LABEL + ".yaml"))).warnings().toString())
        .contains("keep-high-ranks");
    service.stop();

    assertThat(service.decisions()).containsExactly("Evict web-1 10:00:00", "Hold web-2");
    assertThat(service.result().decisions().get(1).origin().reason())
        .contains("keep-high-ranks", "Pod/shop/web-2", "rank=\"high\"");
  }

  @Test
  void theHoldEndsWithTheOddValue() {
    service.reloadRule(RANKS);
    service.post(FLEET + ranked("q", "high"));
    service.post(ranked("q", "1"));

    assertThat(service.decisions()).containsExactly("Evict p 10:00:00", "Evict q 10:00:00");
    assertThat(service.service().fleet().trouble().errors()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "$p : Pod(Long.parseLong(labels.getOrDefault(\"rank\", \"0\")) > 3) $e : Eviction(workload == $p) then insertLogical(Keep.of($e, \"\"));",
        "$e : Eviction($r : workload.labels.getOrDefault(\"rank\", \"0\")) then if (Long.parseLong($r) > 3) { insertLogical(Keep.of($e, \"\")); }",
        "$e : Eviction($r : workload.labels.getOrDefault(\"rank\", \"0\")) Long(this > 3) from List.of(Long.valueOf($r)) then insertLogical(Keep.of($e, \"\"));",
        "$e : Eviction($r : workload.labels.getOrDefault(\"rank\", \"0\")) eval(Long.parseLong($r) > 3) then insertLogical(Keep.of($e, \"\"));",
        "$e : Eviction($w : workload.ref) exists Pod(ref == $w, Long.parseLong(labels.getOrDefault(\"rank\", \"0\")) > 3) then insertLogical(Keep.of($e, \"\"));",
        "$e : Eviction($w : workload.ref) not Pod(ref == $w, Long.parseLong(labels.getOrDefault(\"rank\", \"0\")) <= 3) Pod(ref == $w, name != \"q\") then insertLogical(Keep.of($e, \"\"));"
      })
  void whereverARuleThrowsItIsNamedAndOnlyItsObjectIsHeld(String body) {
    assertThat(
            service.reloadRule(
                "rule \"first\" when Node() then end\nrule \"second\" when " + body + " end"))
        .isEmpty();
    service.post(FLEET + ranked("q", "high") + ranked("r", "9"));

    assertThat(service.decisions()).containsExactly("Evict p 10:00:00", "Hold q", "Keep r");
    assertThat(service.result().decisions().get(1).origin().reason())
        .contains("\"second\"", "Pod/shop/q");
  }

  @Test
  void aRuleThatThrowsOnATargetHoldsItsTaintsAndEvictions() {
    service.reloadRule(
        "rule \"mine\" when Node(name == \"a\", name.substring(9) == 'x', $n : ref) then insertLogical(TaintWish.remove($n, \"k\", NO_EXECUTE, \"\")); end");
    service.post(
        FLEET.replace("'True'}", "'True'}, {type: DiskPressure, status: 'True'}")
            + node("b", "{key: k, effect: NoExecute}")
            + pod("q", "b", ""));

    assertThat(service.decisions()).containsExactly("Hold a", "Hold p", "Evict q 10:00:00");
  }

  @Test
  void aFailureOnNoOneObjectDecidesNothingButTakesWrites() {
    service.reloadRule(ON_NO_OBJECT);
    service.post(FLEET);

    assertThat(service.post(node("boom", "")).warnings().toString())
        .contains("no decisions", "mine.drl");
    assertThatThrownBy(service::result).hasMessageContaining("rule \"mine\"");
    service.post(FREEZE);
    service.stop();
    assertThatThrownBy(service::result).hasMessageContaining("rule \"mine\"");

    service.delete("Node/boom");
    assertThat(service.decisions()).containsExactly("Hold p");
  }

  @Test
  void aRuleThatFailsWithTimeKeepsDeadlines() {
    service.post(node("a", "{key: k, effect: NoExecute}") + pod("p", "a", tolerating("k", 300)));
    service.reloadRule(
        "rule \"mine\" when exists Clock(within(\"10:02-11:00\", \"UTC\")) Settings($none : disabledRules) then insertLogical(Warning.aboutInput($none[0])); end");

    assertThatThrownBy(() -> service.at("6m").result()).hasMessageContaining("rule \"mine\"");
    assertThat(service.reload(Sources.BUILT_IN_ONLY)).isEmpty();
    assertThat(service.decisions()).containsExactly("Evict p 10:05:00");
  }

  @Test
  void deletingAFailingRuleIsComparedWithTheLastGoodDecisions() {
    service.gates = List.of(new EvictionGate(0));
    service.reloadRule(ON_NO_OBJECT);
    service.post(FLEET);
    service.post(node("boom", "") + pod("new", "a", ""));

    assertThat(service.reload(Sources.BUILT_IN_ONLY).toString())
        .contains("would add 1 eviction(s)");
    service.delete("Pod/shop/new");
    assertThat(service.reload(Sources.BUILT_IN_ONLY)).isEmpty();
  }

  @Test
  void soIsDeletingOneThatHoldsAPodWhichWasEvicted() {
    service.gates = List.of(new EvictionGate(0));
    service.reloadRule(RANKS);
    service.post(FLEET);
    service.post(ranked("p", "high"));

    assertThat(service.reload(Sources.BUILT_IN_ONLY)).isEmpty();
  }

  @Test
  void aReloadThatThrowsAnewIsRejectedButAnOldErrorKeepsNoEditOut() {
    service.post(FLEET + ranked("q", "high"));

    assertThat(service.reloadRule(RANKS).toString()).contains("Pod/shop/q");
    assertThat(service.service().reloader().reload(true)).isEmpty();
    assertThat(service.reloadRule(RANKS + "\nrule \"other\" when Node() then end")).isEmpty();
  }

  private List<Problem> reloadWith(String settings, String rule) {
    return service.reload(
        new Sources(
            true,
            List.of(Fixtures.file("mine.drl", rule)),
            List.of(
                Fixtures.file(
                    "s.yaml",
                    "{apiVersion: taintwise/v1alpha1, kind: Settings, spec: {"
                        + settings
                        + "}}"))));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Pod(name matches \"(.*a){40}b\") then",
        "Pod(name.matches(\"(.*a){40}b\")) then",
        "Pod($n : name) then String rest = $n.replaceAll(\"(.*a){40}b\", \"\");"
      })
  void aRegexThatNeverEndsHoldsItsObject(String body) {
    assertThat(service.reloadRule("rule \"slow\" when " + body + " end")).isEmpty();
    service.post(FLEET + pod("a".repeat(60), "a", ""));

    assertThat(service.result().decisions().get(0).origin().reason())
        .contains("rule \"slow\"", "backtracks too much");
  }

  @Test
  void aRuleThatNeverEndsIsStoppedInAFiringAndInATrial() {
    String rule =
        "function long tree(long depth) { return depth < 2 ? 1 : tree(depth - 1) + tree(depth - 1); }\n"
            + "rule \"slow\" when Pod(tree(name.length()) == 0) then end";
    assertThat(reloadWith("ruleTimeLimit: 1s", rule)).isEmpty();
    service.post(FLEET + pod("a".repeat(60), "a", ""));

    assertThatThrownBy(service::result).hasMessageContainingAll("rule \"slow\"", "takes too long");
    assertThat(service.reload(Sources.BUILT_IN_ONLY)).isEmpty();
    assertThat(reloadWith("ruleTimeLimit: 1s", rule).toString()).contains("takes too long");
    assertThat(service.decisions()).hasSize(2);
  }

  @Test
  void aJoinOfPodsWithPodsIsStoppedAndNamed() {
    service.post(
        IntStream.range(0, 200).mapToObj(each -> pod("p" + each, "a", "")).collect(joining()));

    assertThat(
            reloadWith(
                    "ruleMatchLimit: 10000",
                    "rule \"first\" when Pod() then end\nrule \"pairs\" when Pod() Pod() then end")
                .toString())
        .contains("rule \"pairs\"", "pairs up more than 10000");
  }

  @Test
  void aMissingHelperFactIsPinnedOnlyIfItStaysWithItsPod() {
    String helper =
        """
        declare Rank pod : Ref @key space : String @key value : long @key end
        rule "read" when $p : Pod(labels["rank"] != null)
        then insertLogical(new Rank($p.ref(), $p.namespace(), Long.parseLong($p.labels().get("rank")))); end
        rule "use" when $e : Eviction($pod : workload.ref, $space : workload.namespace) exists Rank(%s)
        then insertLogical(Hold.of($e, "ranked")); end""";
    assertThat(service.reloadRule(helper.formatted("pod == $pod"))).isEmpty();
    service.post(FLEET + node("b", "") + ranked("q", "high").replace("'a'", "'b'"));
    assertThat(service.decisions()).containsExactly("Evict p 10:00:00");

    service.post(ranked("q", "1").replace("'a'", "'b'"));
    assertThat(service.reloadRule(helper.formatted("space == $space"))).isEmpty();
    service.post(ranked("q", "high").replace("'a'", "'b'"));
    assertThatThrownBy(service::result).hasMessageContaining("Pod/shop/q");
  }
}
