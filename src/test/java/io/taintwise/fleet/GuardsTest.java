package io.taintwise.fleet;

import static io.taintwise.testing.Fixtures.node;
import static io.taintwise.testing.Fixtures.pod;
import static io.taintwise.testing.Fixtures.tolerating;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.taintwise.engine.Decision;
import io.taintwise.problem.Refusal;
import io.taintwise.rulebook.Sources;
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
  private TestService bench;

  @BeforeEach
  void open() {
    bench = new TestService(folder.resolve("data"));
  }

  @AfterEach
  void close() {
    bench.close();
  }

  @Test
  void aGuardBindsAnAuthorsEvictionsAndCountsAcrossARestart() {
    bench.reloadRule(EVICTING);
    bench.post(FLEET + ONE_IN_TEN_MINUTES);
    assertThat(bench.decisions()).containsExactlyInAnyOrder("Evict p 10:00:00", "Hold q");
    assertThat(bench.result().decisions()).noneMatch(Decision::advisory);
    bench.delete("Pod/shop/p");
    bench.stop();
    assertThat(bench.at("9m59s").decisions()).containsExactly("Hold q");
    assertThat(bench.at("10m").decisions()).containsExactly("Evict q 10:10:00");
  }

  @Test
  void aReloadThatAddsTooManyEvictionsNeedsForceEvenAfterARestart() {
    bench.gates = List.of(new EvictionGate(1));
    bench.post(FLEET);
    assertThat(bench.reloadRule(EVICTING).toString())
        .contains("would add 2 eviction(s)", "Pod/shop/q");
    bench.stop();
    assertThat(bench.decisions()).isEmpty();
    assertThat(bench.service().reloader().reload(true)).isEmpty();
    bench.stop();
    assertThat(bench.decisions()).hasSize(2);
  }

  @Test
  void aReloadThatMakesAComingEvictionDueCountsAsAddingIt() {
    bench.gates = List.of(new EvictionGate(0));
    bench.post(node("a", "{key: k, effect: NoExecute}") + pod("p", "a", tolerating("k", 300)));
    assertThat(bench.reloadRule(EVICTING)).isNotEmpty();
    assertThat(bench.decisions()).containsExactly("Evict p 10:05:00");
  }

  @Test
  void aReloadWhoseTestsFailIsRejected() {
    Fixtures.write(folder.resolve("fleet.yaml"), FLEET);
    Path test =
        Fixtures.write(
            folder.resolve("a.test.yaml"),
            "{name: nobody leaves, given: [fleet.yaml], steps: [{expect: {evicted: []}}]}");
    bench.gates = List.of(new TestGate(Fixtures.RULEBOOK, () -> List.of(test)));
    bench.post(FLEET);
    assertThat(bench.reloadRule(EVICTING).toString()).contains("a.test.yaml", "Pod/shop/p");
    assertThat(bench.reloadRule(EVICTING.replace("$n)", "$n, name == \"other\")"))).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "error: You must be logged in",
        "{apiVersion: v1, kind: Status, status: Failure}"
      })
  void aFailedExportNeitherDropsAGuardNorReplacesTheFacts(String export) {
    bench.post(FLEET);
    assertThat(
            bench.reload(
                new Sources(true, List.of(), List.of(Fixtures.file("guard.yaml", export)))))
        .isNotEmpty();
    assertThatThrownBy(() -> bench.put(export, new Facts.Scope(List.of(), "", !export.isEmpty())))
        .isInstanceOf(Refusal.class);
  }

  @Test
  void aReplacementRefusesOnePageOfManyAndWarnsOfAKindThatGoes() {
    bench.post(FLEET);
    Facts.Scope all = new Facts.Scope(List.of(), "", false);
    assertThatThrownBy(
            () ->
                bench.put(
                    FLEET
                        + "---\n{apiVersion: v1, kind: PodList, metadata: {continue: more}, items: []}",
                    all))
        .hasMessageContaining("later pages");
    assertThat(bench.put(pod("p", "a", "") + pod("q", "a", ""), all).warnings().toString())
        .contains("has no Node");
  }
}
