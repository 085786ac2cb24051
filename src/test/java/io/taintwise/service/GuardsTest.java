package io.taintwise.service;

import static io.taintwise.testing.Fixtures.node;
import static io.taintwise.testing.Fixtures.pod;
import static io.taintwise.testing.Fixtures.tolerating;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.taintwise.engine.Decision;
import io.taintwise.problem.Refusal;
import io.taintwise.rulebook.Sources;
import io.taintwise.service.reload.EvictionGate;
import io.taintwise.service.reload.TestGate;
import io.taintwise.service.state.FactWriter;
import io.taintwise.testing.Fixtures;
import io.taintwise.testing.TestService;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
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
}
