package io.taintwise.fleet;

import static io.taintwise.testing.Fixtures.node;
import static io.taintwise.testing.Fixtures.pod;
import static io.taintwise.testing.Fixtures.tolerating;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import io.taintwise.fact.Ref;
import io.taintwise.fleet.store.EventLog;
import io.taintwise.manifest.Formats;
import io.taintwise.problem.Refusal;
import io.taintwise.problem.Refusal.Cause;
import io.taintwise.rulebook.Sources;
import io.taintwise.testing.Fixtures;
import io.taintwise.testing.TestService;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StandingTest {
  private static final String TAINTED = node("a", "{key: k, effect: NoExecute}");
  private static final String PATIENT = pod("p", "a", tolerating("k", 300));
  private static final String TAINTING =
      "rule \"mine\" when Node(labels[\"bad\"] == \"yes\", $n : ref) then insertLogical(TaintWish.add($n, \"k\", NO_EXECUTE, \"bad\")); end";
  private static final String BAD =
      node("a", "").replace("name: a", "name: a, labels: {bad: 'yes'}");

  private TestService bench;

  @BeforeEach
  void open(@TempDir Path folder) {
    bench = new TestService(folder);
  }

  @AfterEach
  void close() {
    bench.close();
  }

  @Test
  void aCountdownSurvivesAResendARestartAndAReload() {
    bench.post(TAINTED + PATIENT);
    bench.at("2m").post(TAINTED + PATIENT);
    bench.at("4m").stop();
    assertThat(bench.at("4m30s").reloadRule(TAINTING)).isEmpty();
    assertThat(bench.at("4m59s").decisions()).containsExactly("Evict p 10:05:00");
    assertThat(bench.at("5m").events())
        .containsExactly("made 10:00:00", "reloaded 10:04:30", "due 10:05:00");
  }

  @Test
  void anEvictionThatFellDueDuringAStopIsAnnouncedOnce() {
    bench.post(TAINTED + PATIENT);
    bench.stop();
    bench.at("6m").stop();
    assertThat(bench.at("7m").events()).containsExactly("made 10:00:00", "due 10:06:00");
  }

  @Test
  void anEvictionMovesWithItsTolerationAndGoesWithItsTaint() {
    bench.post(TAINTED + PATIENT);
    bench.at("1m").post(pod("p", "a", tolerating("k", 600)));
    bench.at("6m").post(node("a", ""));
    assertThat(bench.at("20m").events())
        .containsExactly("made 10:00:00", "changed 10:01:00", "withdrawn 10:06:00");
  }

  @Test
  void anAddedTaintIsListedUntilTheObjectAgreesAndThenGoesWithIt() {
    bench.reloadRule(TAINTING);
    bench.post(BAD + PATIENT);
    bench.at("1m").post(node("a", ""));
    assertThat(bench.decisions()).containsExactly("AddTaint a", "Evict p 10:05:00");
    bench
        .at("2m")
        .post(node("a", "{key: k, effect: NoExecute, timeAdded: '2026-03-01T10:02:00Z'}"));
    assertThat(bench.decisions()).containsExactly("Evict p 10:05:00");
    bench.post(node("a", "{key: k, effect: NoExecute, timeAdded: '2026-03-01T10:03:00Z'}"));
    assertThat(bench.decisions()).containsExactly("Evict p 10:08:00");
    bench.post(node("a", ""));
    assertThat(bench.decisions()).isEmpty();
  }

  @Test
  void afterAnEditATaintStaysOnlyIfItIsStillCalledFor() {
    bench.reloadRule(TAINTING);
    bench.post(BAD + PATIENT);
    bench.at("1m").reloadRule(TAINTING.replace("\"bad\"))", "\"worse\"))"));
    assertThat(bench.decisions()).containsExactly("AddTaint a", "Evict p 10:05:00");
    bench.post(node("a", ""));
    bench.reloadRule(TAINTING);
    assertThat(bench.decisions()).isEmpty();
  }

  @Test
  void aRememberedTaintCanBeForgotten() {
    bench.reloadRule(TAINTING);
    bench.post(BAD);
    bench.post(node("a", ""));
    bench.service().facts().forget(Ref.node("a"), Formats.taint("k:NoExecute"));
    assertThat(bench.decisions()).isEmpty();
  }

  @Test
  void limitsCountForAnIntervalAcrossDeletesAndRestarts() {
    bench.post(Fixtures.read(Path.of("examples/5-exclusions.yaml")));
    bench.delete("Pod/shop/api-1");
    bench.stop();
    assertThat(bench.at("4m59s").decisions()).contains("Hold api-2");
    assertThat(bench.at("5m").decisions()).contains("Evict api-2 10:05:00");
  }

  @Test
  void anOlderResourceVersionDoesNotOverwrite() {
    bench.post(TAINTED.replace("name: a", "name: a, resourceVersion: '10'"));
    assertThat(
            bench.post(node("a", "").replace("name: a", "name: a, resourceVersion: '9'")).stale())
        .containsExactly(Ref.node("a"));
    bench.stop();
    assertThat(bench.result().targets().get(0).taints()).hasSize(1);
  }

  @Test
  void aReplacementThatRemovesMostNeedsForce() {
    bench.post(node("a", "") + node("b", "") + node("c", "") + PATIENT);
    assertRefused(
        Cause.CONFLICT,
        () -> bench.put(node("a", ""), new Facts.Scope(List.of("Node"), "", false)));
    assertRefused(
        Cause.INVALID, () -> bench.put(PATIENT, new Facts.Scope(List.of("Node"), "", true)));
    assertThat(bench.put(node("a", ""), new Facts.Scope(List.of("Node"), "", true)).removed())
        .isEqualTo(2);
    assertThat(bench.service().fleet().store().get(Ref.parse("Pod/shop/p"))).isPresent();
  }

  @Test
  void aPolicyWaitsForItsPriorityClass() {
    String waiting =
        Fixtures.read(Path.of("examples/5-exclusions.yaml"))
            .replace(
                "    pluginConfig:\n",
                "    pluginConfig:\n      - {name: DefaultEvictor, args: {priorityThreshold: {name: high}}}\n");
    assertThat(bench.post(waiting).warnings().toString()).contains("PriorityClass/high");
    assertThat(bench.decisions()).isEmpty();
    bench.post(
        "{apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: high}, value: 10}");
    assertThat(bench.decisions()).contains("Evict api-1 10:00:00");
  }

  @Test
  void aPolicyIsEitherInTheFolderOrAmongTheFacts() {
    String policy = Fixtures.read(Path.of("policies/descheduler.yaml"));
    Sources inFolder = new Sources(true, List.of(), List.of(Fixtures.file("d.yaml", policy)));
    bench.post(policy);
    assertThat(bench.reload(inFolder)).hasSize(1);
    bench.delete("DeschedulerPolicy");
    assertThat(bench.reload(inFolder)).isEmpty();
    assertRefused(Cause.CONFLICT, () -> bench.post(policy));
  }

  @Test
  void aRequestOnWhichARuleThrowsChangesNothing() {
    bench.reloadRule("rule \"mine\" when Node(name == \"boom\", name.charAt(99) == 'x') then end");
    bench.post(TAINTED + PATIENT);
    String before = Fixtures.rendered(bench.at("1m").result());
    assertRefused(Cause.RULES, () -> bench.post(node("a", "") + node("boom", "")));
    assertThat(Fixtures.rendered(bench.result())).isEqualTo(before);
    bench.stop();
    assertThat(Fixtures.rendered(bench.result())).isEqualTo(before);
    assertThat(bench.at("5m").events()).containsExactly("made 10:00:00", "due 10:05:00");
  }

  @Test
  void aRuleThatFailsWithTimeLeavesNoDecisionsUntilItIsMended() {
    bench.post(TAINTED + PATIENT);
    bench.reloadRule(
        "rule \"mine\" when Clock(now.getEpochSecond() % 3600 > 100) Node($n : name) then $n.charAt(99); end");
    assertRefused(Cause.RULES, () -> bench.at("6m").result());
    assertThat(bench.reload(Sources.BUILT_IN_ONLY)).isEmpty();
    assertThat(bench.decisions()).containsExactly("Evict p 10:05:00");
  }

  @Test
  void rulesThatUndoEachOtherAreRejected() {
    bench.post(node("a", ""));
    assertThat(
            bench
                .reloadRule(
                    """
        rule "on" when Node($n : ref) not GivenTaint(target == $n) then insertLogical(TaintWish.add($n, "k", NO_SCHEDULE, "")); end
        rule "off" when GivenTaint($n : target, $t : taint) then insertLogical(TaintWish.remove($n, $t, "")); end""")
                .toString())
        .contains("mine.drl", "never settle");
  }

  @Test
  void aRestartOnBrokenRulesServesTheLastGoodOnes() {
    bench.reloadRule(TAINTING);
    bench.stop();
    bench.disk = new Sources(true, List.of(Fixtures.file("mine.drl", "rule")), List.of());
    bench.post(BAD);
    assertThat(bench.decisions()).containsExactly("AddTaint a");
    assertThat(bench.service().reloader().errors()).isNotEmpty();
  }

  @Test
  void aCursorOutsideTheLogIsRefused() {
    bench.mostEvents = 2;
    bench.post(TAINTED + pod("p", "a", "") + pod("q", "a", ""));
    EventLog log = bench.service().fleet().store().events();
    assertThat(log.page(2L, EventLog.Filter.ALL, 10).events())
        .extracting(EventLog.Entry::seq)
        .containsExactly(3L, 4L);
    assertRefused(Cause.GONE, () -> log.page(1L, EventLog.Filter.ALL, 10));
    assertRefused(Cause.GONE, () -> log.page(5L, EventLog.Filter.ALL, 10));
  }

  private static void assertRefused(Cause why, Runnable request) {
    assertThat(catchThrowableOfType(Refusal.class, request::run).why()).isEqualTo(why);
  }
}
