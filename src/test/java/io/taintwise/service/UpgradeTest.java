package io.taintwise.service;

import static io.taintwise.testing.Fixtures.node;
import static io.taintwise.testing.Fixtures.pod;
import static org.assertj.core.api.Assertions.assertThat;

import io.taintwise.engine.memory.Memory;
import io.taintwise.engine.memory.Remembered;
import io.taintwise.rulebook.BuiltIn;
import io.taintwise.service.reload.EvictionGate;
import io.taintwise.service.store.Commit;
import io.taintwise.service.store.Event;
import io.taintwise.testing.Fixtures;
import io.taintwise.testing.TestService;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class UpgradeTest {
  private static final String FLEET =
      node("a", "{key: k, effect: NoExecute}")
          + pod("old", "a", "")
          + pod("p", "a", "")
          + pod("q", "a", "");

  @TempDir Path folder;

  /** Leaves a store as a release would whose rules evicted only the pod "old". */
  private TestService upgraded(long mostNewEvictions) {
    return upgraded(mostNewEvictions, new Remembered.DecidedBy("earlier", "earlier"));
  }

  private TestService upgraded(long mostNewEvictions, Remembered.DecidedBy before) {
    TestService service = new TestService(folder);
    service.post(FLEET);
    List<Event> withdrawn =
        service.result().decisions().stream()
            .filter(each -> !each.subject().name().equals("old"))
            .map(each -> Event.about(Event.Type.WITHDRAWN, each, service.now))
            .toList();
    Memory memory = Memory.empty();
    memory.put(before);
    service
        .service()
        .fleet()
        .store()
        .commits()
        .commit(
            new Commit(
                Commit.Urgency.URGENT, List.of(), memory, withdrawn, service.now, "earlier"));
    service.stop();
    service.gates = List.of(new EvictionGate(mostNewEvictions));
    return service;
  }

  @Test
  void whatAnUpgradeAddsPastTheLimitIsHeldUntilItIsForced() {
    try (TestService service = upgraded(1)) {
      assertThat(service.decisions()).containsExactly("Evict old 10:00:00", "Hold p", "Hold q");
      service.stop();
      service.post(pod("later", "a", ""));
      assertThat(service.decisions())
          .containsExactly("Evict later 10:00:00", "Evict old 10:00:00", "Hold p", "Hold q");

      assertThat(service.service().reloader().reload(true)).isEmpty();
      service.stop();
      assertThat(service.decisions()).hasSize(4).allMatch(each -> each.startsWith("Evict"));
    }
  }

  @ParameterizedTest
  @CsvSource({"true, false, 2", "false, true, 2", "false, false, 0"})
  void otherCodeOrOtherRulesAloneMakeAnUpgradeAndARestartDoesNot(
      boolean code, boolean rules, int held) {
    Remembered.DecidedBy before =
        new Remembered.DecidedBy(
            code ? "earlier" : BuiltIn.release(), rules ? "earlier" : Fixtures.SHIPPED.revision());
    try (TestService service = upgraded(0, before)) {
      assertThat(service.decisions()).filteredOn(each -> each.startsWith("Hold")).hasSize(held);
    }
  }

  @Test
  void withinTheLimitNothingIsHeld() {
    try (TestService service = upgraded(2)) {
      assertThat(service.decisions()).hasSize(3).allMatch(each -> each.startsWith("Evict"));
    }
  }

  @Test
  void aLaterEvictionOfAHeldPodHasItsOwnCause() {
    try (TestService service = upgraded(0)) {
      service.post(node("a", ""));
      service.post(FLEET);

      assertThat(service.decisions()).hasSize(3).allMatch(each -> each.startsWith("Evict"));
    }
  }
}
