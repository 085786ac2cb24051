package io.taintwise.service;

import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import io.taintwise.engine.Action;
import io.taintwise.engine.Decision;
import io.taintwise.engine.Evaluation;
import io.taintwise.engine.Result;
import io.taintwise.fact.policy.RunOptions;
import io.taintwise.fact.value.Ref;
import io.taintwise.testing.Fixtures;
import io.taintwise.testing.TestService;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Whatever happened on the way, the standing result is that of a fresh session with the same
 * objects and memory, and so is that of the simulation that follows it and is rolled back.
 */
class IncrementalEqualsFreshTest {
  @ParameterizedTest
  @ValueSource(longs = {4, 5})
  void afterAnySequence(long seed, @TempDir Path folder) {
    check(seed, folder);
  }

  static void check(long seed, Path folder) {
    Random random = new Random(seed);
    RandomTraffic traffic = new RandomTraffic(random);
    try (TestService service = new TestService(folder)) {
      service.options =
          new RunOptions(
              false,
              Duration.ofMinutes(5),
              seed % 2 == 0 ? Duration.ofMinutes(30) : null,
              List.of());
      Set<Action> seen = new HashSet<>();
      for (int step = 0; step < 400; step++) {
        int dice = random.nextInt(100);
        List<Ref> held =
            service
                .service()
                .fleet()
                .readObjects(objects -> objects.keySet().stream().sorted().toList());
        if (dice < 5 && seed > 3) {
          service.post(traffic.ownPolicy());
        } else if (dice < 70 || held.isEmpty()) {
          service.post(traffic.object());
        } else if (dice < 82) {
          service.delete(traffic.pick(held).toString());
        } else if (dice < 97) {
          service.now = service.now.plusSeconds(random.nextInt(200));
        } else if (dice < 99) {
          assertThat(service.reload(traffic.pick(RandomTraffic.REVISIONS))).isEmpty();
        } else {
          String before = Fixtures.rendered(service.result());
          service.stop();
          assertThat(Fixtures.rendered(service.result()))
              .as("restart at step " + step)
              .isEqualTo(before);
        }
        Result standing = service.result();
        standing.decisions().forEach(each -> seen.add(each.action()));
        try (Evaluation fresh =
            service
                .service()
                .fleet()
                .read(Evaluation::snapshot)
                .open(service.service().fleet().rules())) {
          assertThat(Fixtures.rendered(standing))
              .as("step " + step)
              .isEqualTo(Fixtures.rendered(fresh.result(List.of())));
        }
        if (step % 3 == 0) {
          String supposed = traffic.object();
          String followed =
              service.ask(
                  fleet -> {
                    String result = Fixtures.rendered(fleet.state().result(List.of()));
                    Fixtures.input(supposed).objects().values().forEach(fleet::put);
                    held.stream().limit(2).forEach(fleet::remove);
                    fleet.advanceTo(fleet.now().plusSeconds(400));
                    return result;
                  });
          assertThat(followed)
              .as("the simulation at step " + step)
              .isEqualTo(Fixtures.rendered(standing));
        }
        assertThat(service.service().fleet().store().announced().keySet())
            .as("the log at step " + step)
            .isEqualTo(standing.decisions().stream().map(Decision::id).collect(toSet()));
      }
      assertThat(seen).contains(Action.EVICT, Action.ADD_TAINT);
    }
  }
}
