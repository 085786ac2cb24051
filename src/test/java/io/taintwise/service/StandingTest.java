package io.taintwise.service;

import static io.taintwise.testing.Fixtures.node;
import static io.taintwise.testing.Fixtures.pod;
import static io.taintwise.testing.Fixtures.tolerating;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import io.taintwise.fact.value.Ref;
import io.taintwise.manifest.Formats;
import io.taintwise.problem.Refusal;
import io.taintwise.problem.Refusal.Cause;
import io.taintwise.rulebook.Sources;
import io.taintwise.service.state.FactWriter;
import io.taintwise.service.store.EventLog;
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

  private TestService service;

  @BeforeEach
  void open(@TempDir Path folder) {
    service = new TestService(folder);
  }

  @AfterEach
  void close() {
    service.close();
  }

  @Test
  void aCountdownSurvivesAResendARestartAndAReload() {
    service.post(TAINTED + PATIENT);
    service.at("2m").post(TAINTED + PATIENT);
    service.at("4m").stop();
    assertThat(service.at("4m30s").reloadRule(TAINTING)).isEmpty();
    assertThat(service.at("4m59s").decisions()).containsExactly("Evict p 10:05:00");
    assertThat(service.at("5m").events())
        .containsExactly("made 10:00:00", "reloaded 10:04:30", "due 10:05:00");
  }

  @Test
  void anEvictionThatFellDueDuringAStopIsAnnouncedOnce() {
    service.post(TAINTED + PATIENT);
    service.stop();
    service.at("6m").stop();
    assertThat(service.at("7m").events()).containsExactly("made 10:00:00", "due 10:06:00");
  }

  @Test
  void anEvictionMovesWithItsTolerationAndGoesWithItsTaint() {
    service.post(TAINTED + PATIENT);
    service.at("1m").post(pod("p", "a", tolerating("k", 600)));
    service.at("6m").post(node("a", ""));
    assertThat(service.at("20m").events())
        .containsExactly("made 10:00:00", "changed 10:01:00", "withdrawn 10:06:00");
  }

  @Test
  void anAddedTaintIsListedUntilTheObjectAgreesAndThenGoesWithIt() {
    service.reloadRule(TAINTING);
    service.post(BAD + PATIENT);
    service.at("1m").post(node("a", ""));
    assertThat(service.decisions()).containsExactly("AddTaint a", "Evict p 10:05:00");
    service
        .at("2m")
        .post(node("a", "{key: k, effect: NoExecute, timeAdded: '2026-03-01T10:02:00Z'}"));
    assertThat(service.decisions()).containsExactly("Evict p 10:05:00");
    service.post(node("a", "{key: k, effect: NoExecute, timeAdded: '2026-03-01T10:03:00Z'}"));
    assertThat(service.decisions()).containsExactly("Evict p 10:08:00");
    service.post(node("a", ""));
    assertThat(service.decisions()).isEmpty();
  }

  @Test
  void afterAnEditATaintStaysOnlyIfItIsStillCalledFor() {
    service.reloadRule(TAINTING);
    service.post(BAD + PATIENT);
    service.at("1m").reloadRule(TAINTING.replace("\"bad\"))", "\"worse\"))"));
    assertThat(service.decisions()).containsExactly("AddTaint a", "Evict p 10:05:00");
    service.post(node("a", ""));
    service.reloadRule(TAINTING);
    assertThat(service.decisions()).isEmpty();
  }

  @Test
  void aRememberedTaintCanBeForgotten() {
    service.reloadRule(TAINTING);
    service.post(BAD);
    service.post(node("a", ""));
    service.service().facts().forget(Ref.node("a"), Formats.taint("k:NoExecute"));
    assertThat(service.decisions()).isEmpty();
  }

  @Test
  void limitsCountForAnIntervalAcrossDeletesAndRestarts() {
    service.post(Fixtures.read(Path.of("examples/5-exclusions.yaml")));
    service.delete("Pod/shop/api-1");
    service.stop();
    assertThat(service.at("4m59s").decisions()).contains("Hold api-2");
    assertThat(service.at("5m").decisions()).contains("Evict api-2 10:05:00");
  }

  @Test
  void anOlderResourceVersionDoesNotOverwrite() {
    service.post(TAINTED.replace("name: a", "name: a, resourceVersion: '10'"));
    assertThat(
            service.post(node("a", "").replace("name: a", "name: a, resourceVersion: '9'")).stale())
        .containsExactly(Ref.node("a"));
    service.stop();
    assertThat(service.result().targets().get(0).taints()).hasSize(1);
  }

  @Test
  void aReplacementThatRemovesMostNeedsForce() {
    service.post(node("a", "") + node("b", "") + node("c", "") + PATIENT);
    assertRefused(
        Cause.CONFLICT,
        () -> service.put(node("a", ""), new FactWriter.Scope(List.of("Node"), "", false)));
    assertRefused(
        Cause.INVALID, () -> service.put(PATIENT, new FactWriter.Scope(List.of("Node"), "", true)));
    assertThat(
            service.put(node("a", ""), new FactWriter.Scope(List.of("Node"), "", true)).removed())
        .isEqualTo(2);
    assertThat(service.service().fleet().store().get(Ref.parse("Pod/shop/p"))).isPresent();
  }

  @Test
  void aPolicyWaitsForItsPriorityClass() {
    String waiting =
        Fixtures.read(Path.of("examples/5-exclusions.yaml"))
            .replace(
                "    pluginConfig:\n",
                "    pluginConfig:\n      - {name: DefaultEvictor, args: {priorityThreshold: {name: high}}}\n");
    assertThat(service.post(waiting).warnings().toString()).contains("PriorityClass/high");
    assertThat(service.decisions()).isEmpty();
    service.post(
        "{apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: high}, value: 10}");
    assertThat(service.decisions()).contains("Evict api-1 10:00:00");
  }

  @Test
  void aPolicyIsEitherInTheFolderOrAmongTheFacts() {
    String policy = Fixtures.read(Path.of("policies/descheduler.yaml"));
    Sources inFolder = new Sources(true, List.of(), List.of(Fixtures.file("d.yaml", policy)));
    service.post(policy);
    assertThat(service.reload(inFolder).toString()).contains("also among the facts", "d.yaml");
    service.delete("DeschedulerPolicy");
    assertThat(service.reload(inFolder)).isEmpty();
    assertRefused(Cause.CONFLICT, () -> service.post(policy));
  }

  @Test
  void rulesThatUndoEachOtherAreRejected() {
    service.post(node("a", ""));
    assertThat(
            service
                .reloadRule(
                    """
        rule "on" when Node($n : ref) not GivenTaint(target == $n) then insertLogical(TaintWish.add($n, "k", NO_SCHEDULE, "")); end
        rule "off" when GivenTaint($n : target, $t : taint) then insertLogical(TaintWish.remove($n, $t, "")); end""")
                .toString())
        .contains("mine.drl", "never settle");
  }

  @Test
  void aRestartOnBrokenRulesServesTheLastGoodOnes() {
    service.reloadRule(TAINTING);
    service.stop();
    service.disk = new Sources(true, List.of(Fixtures.file("mine.drl", "rule")), List.of());
    service.post(BAD);
    assertThat(service.decisions()).containsExactly("AddTaint a");
    assertThat(service.service().reloader().errors()).isNotEmpty();
  }

  @Test
  void aCursorOutsideTheLogIsRefused() {
    service.mostEvents = 2;
    service.post(TAINTED + pod("p", "a", "") + pod("q", "a", ""));
    EventLog log = service.service().fleet().store().events();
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
