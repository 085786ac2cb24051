package io.taintwise.service;

import static io.taintwise.testing.Fixtures.node;
import static io.taintwise.testing.Fixtures.pod;
import static io.taintwise.testing.Fixtures.tolerating;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.taintwise.engine.Decision;
import io.taintwise.fact.value.Ref;
import io.taintwise.problem.Refusal;
import io.taintwise.rulebook.Sources;
import io.taintwise.service.reload.EvictionGate;
import io.taintwise.service.reload.TestGate;
import io.taintwise.service.state.FactWriter;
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
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class GuardsTest {
  private static final String FLEET =
      node("a", "{key: k, effect: NoSchedule}") + pod("p", "a", "") + pod("q", "a", "");
  private static final String EVICTING =
      "rule \"mine\" when Tainted($n : target, $t : taint) $p : Pod(node == $n) then insertLogical(Eviction.of($p, $n, $t, \"mine\")); end";
  private static final String ONE_IN_TEN_MINUTES =
      "---\n{apiVersion: taintwise/v1alpha1, kind: EvictionGuard, metadata: {name: g}, spec: {maxEvictions: 1, per: 10m}}\n";

  @TempDir Path folder;
  private TestService service;

  @BeforeEach
  void open() {
    service = new TestService(folder.resolve("data"));
  }

  @AfterEach
  void close() {
    service.close();
  }

  @Test
  void aGuardBindsAnAuthorsEvictionsAndCountsAcrossARestart() {
    service.reloadRule(EVICTING);
    service.post(FLEET + ONE_IN_TEN_MINUTES);
    assertThat(service.decisions()).containsExactlyInAnyOrder("Evict p 10:00:00", "Hold q");
    assertThat(service.result().decisions()).noneMatch(Decision::advisory);
    service.delete("Pod/shop/p");
    service.stop();
    assertThat(service.at("9m59s").decisions()).containsExactly("Hold q");
    assertThat(service.at("10m").decisions()).containsExactly("Evict q 10:10:00");
  }

  @Test
  void anAuthorsRankDecidesWhoGetsAPlaceButNeverAddsOne() {
    service.reloadRule(
        "rule \"mine\" when $e : Eviction(workload.name != \"p\") then insertLogical(CapRank.byNumber($e, $e.at() == null ? 2 : 1)); end");
    service.post(
        FLEET.replace("NoSchedule", "NoExecute")
            + pod("later", "a", tolerating("k", 600))
            + ONE_IN_TEN_MINUTES);
    assertThat(service.decisions())
        .containsExactlyInAnyOrder("Evict q 10:00:00", "Hold p", "Evict later 10:10:00");
  }

  @Test
  void aReloadThatAddsTooManyEvictionsNeedsForceEvenAfterARestart() {
    service.gates = List.of(new EvictionGate(1));
    service.post(FLEET);
    assertThat(service.reloadRule(EVICTING).toString())
        .contains("would add 2 eviction(s)", "Pod/shop/q");
    service.stop();
    assertThat(service.decisions()).isEmpty();
    assertThat(service.service().reloader().reload(true)).isEmpty();
    service.stop();
    assertThat(service.decisions()).hasSize(2);
  }

  @Test
  void aKeepThatMovesOthersUpUnderACapAddsNothingButAWiderCapDoes() {
    service.gates = List.of(new EvictionGate(0));
    service.post(FLEET.replace("NoSchedule", "NoExecute") + pod("r", "a", ""));
    String cap =
        "rule \"cap\" when $e : Eviction() then insertLogical(Cap.of($e, \"few\", %d).every(Duration.ofHours(1))); end\n";
    assertThat(service.reloadRule(cap.formatted(1))).isEmpty();
    assertThat(service.reloadRule(cap.formatted(2)).toString())
        .contains("counting those that come sooner");
    assertThat(
            service.reloadRule(
                cap.formatted(1)
                    + "rule \"keep\" when $e : Eviction(workload.name == \"q\") then insertLogical(Keep.of($e, \"mine\")); end"))
        .isEmpty();
  }

  @Test
  void aReloadThatMakesAComingEvictionDueCountsAsAddingIt() {
    service.gates = List.of(new EvictionGate(0));
    service.post(node("a", "{key: k, effect: NoExecute}") + pod("p", "a", tolerating("k", 300)));
    assertThat(service.reloadRule(EVICTING)).isNotEmpty();
    assertThat(service.decisions()).containsExactly("Evict p 10:05:00");
  }

  @Test
  void aReloadWhoseTestsFailIsRejected() {
    Fixtures.write(folder.resolve("fleet.yaml"), FLEET);
    Path test =
        Fixtures.write(
            folder.resolve("a.test.yaml"),
            "{name: nobody leaves, given: [fleet.yaml], steps: [{expect: {evicted: []}}]}");
    service.gates = List.of(new TestGate(Fixtures.RULEBOOK, () -> List.of(test)));
    service.post(FLEET);
    assertThat(service.reloadRule(EVICTING).toString()).contains("a.test.yaml", "Pod/shop/p");
    assertThat(service.reloadRule(EVICTING.replace("$n)", "$n, name == \"other\")"))).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "error: You must be logged in",
        "{apiVersion: v1, kind: Status, status: Failure}"
      })
  void aFailedExportNeitherDropsAGuardNorReplacesTheFacts(String export) {
    service.post(FLEET);
    assertThat(
            service.reload(
                new Sources(true, List.of(), List.of(Fixtures.file("guard.yaml", export)))))
        .isNotEmpty();
    assertThatThrownBy(
            () -> service.put(export, new FactWriter.Scope(List.of(), "", !export.isEmpty())))
        .isInstanceOf(Refusal.class);
  }

  @Test
  void aReplacementRefusesOnePageOfManyAndWarnsOfAKindThatGoes() {
    service.post(FLEET);
    FactWriter.Scope all = new FactWriter.Scope(List.of(), "", false);
    assertThatThrownBy(
            () ->
                service.put(
                    FLEET
                        + "---\n{apiVersion: v1, kind: PodList, metadata: {continue: more}, items: []}",
                    all))
        .hasMessageContaining("later pages");
    assertThat(service.put(pod("p", "a", "") + pod("q", "a", ""), all).warnings().toString())
        .contains("has no Node");
  }

  private static String guard(String name, String spec) {
    return "---\n{apiVersion: taintwise/v1alpha1, kind: EvictionGuard, metadata: {name: %s}, spec: {%s}}\n"
        .formatted(name, spec);
  }

  private static String doomed(int pods) {
    return node("a", "{key: k, effect: NoExecute}")
        + IntStream.range(0, pods).mapToObj(each -> pod("p" + each, "a", "")).collect(joining());
  }

  @Test
  void aCapStillHoldsAfterAFreezeIsLifted() {
    service.post(doomed(4) + guard("cap", "maxEvictions: 2, per: 20s"));
    service.at("1s").post(guard("freeze", "frozen: true"));
    service.at("18s").delete("EvictionGuard/freeze");
    service.delete("Pod/shop/p0");
    service.delete("Pod/shop/p1");

    assertThat(service.at("37s").decisions()).containsExactly("Hold p2", "Hold p3");
    assertThat(service.at("38s").decisions())
        .containsExactly("Evict p2 10:00:38", "Evict p3 10:00:38");
  }

  @Test
  void holdsThatMoveUpUnderACapAreNoEvents() {
    service.post(doomed(5) + guard("cap", "maxEvictions: 1, per: 1m"));
    service.delete("Pod/shop/p0");
    service.at("1m").delete("Pod/shop/p1");
    service.stop();

    assertThat(service.at("2m").decisions())
        .containsExactly("Evict p2 10:02:00", "Hold p3", "Hold p4");
    assertThat(service.events()).noneMatch(event -> event.startsWith("changed"));
  }

  @Test
  void aPostedGuardStaysThroughAReplacementThatDoesNotNameItsKind() {
    FactWriter.Scope all = new FactWriter.Scope(List.of(), "", false);
    service.post(guard("posted", "frozen: true"));
    service.put(FLEET + guard("posted", "frozen: true") + guard("put", "frozen: true"), all);
    service.stop();

    FactWriter.Receipt receipt = service.put(FLEET, all);
    assertThat(receipt.kept()).containsExactly(Ref.parse("EvictionGuard/posted"));
    assertThat(receipt.removed()).isOne();
    assertThat(receipt.warnings().toString()).contains("EvictionGuard/posted", "is kept");

    assertThat(service.put("", new FactWriter.Scope(List.of("EvictionGuard"), "", true)).removed())
        .isOne();
    assertThat(service.events()).filteredOn(event -> event.startsWith("guard-loosened")).hasSize(2);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      frozen: true                 | frozen: false                            | 1
      frozen: true                 | frozen: true, namespaces: [a]            | 1
      frozen: true                 | frozen: true, selector: {matchLabels: {a: b}} | 1
      maxEvictions: 1              | maxEvictions: 2                          | 1
      maxEvictions: 1, per: 2m     | maxEvictions: 1, per: 1m                 | 1
      haltAboveUnhealthy: 10%      | haltAboveUnhealthy: 20%                  | 1
      maxEvictions: 2              | maxEvictions: 1, frozen: true            | 0
      frozen: true, namespaces: [a] | frozen: true                            | 0
      """)
  void aWriteOrAReloadThatLoosensAGuardIsLogged(String before, String after, int events) {
    for (String spec : List.of(before, after)) {
      service.post(guard("sent", spec));
      assertThat(
              service.reload(
                  new Sources(
                      true, List.of(), List.of(Fixtures.file("g.yaml", guard("saved", spec))))))
          .isEmpty();
    }

    assertThat(service.events())
        .filteredOn(event -> event.startsWith("guard-loosened"))
        .hasSize(2 * events);
  }

  @Test
  void aCapWithNoPeriodIsWarnedOf() {
    service.reloadRule(
        "rule \"mine\" when $e : Eviction() then insertLogical(Cap.of($e, \"few\", 1)); end");
    service.post(doomed(2));

    assertThat(service.result().warnings().toString()).contains("\"few\" has no period");
  }

  @Test
  void anAuthorsEvictionKeepsTheBindingsPurgeMode() {
    service.reloadRule(
        "rule \"mine\" when Tainted($c : target, $t : taint) $b : Binding() then insertLogical(Eviction.of($b, $c, $t, \"mine\")); end");
    service.post(
        """
        {apiVersion: cluster.karmada.io/v1alpha1, kind: Cluster, metadata: {name: east}, spec: {taints: [{key: k, effect: NoSchedule}]}, status: {conditions: [{type: Ready, status: "True"}]}}
        ---
        {apiVersion: work.karmada.io/v1alpha2, kind: ResourceBinding, metadata: {name: b}, spec: {clusters: [{name: east}], failover: {cluster: {purgeMode: Directly}}}}
        """);

    assertThat(service.result().decisions())
        .extracting(Decision::purgeMode)
        .containsExactly("Directly");
  }
}
