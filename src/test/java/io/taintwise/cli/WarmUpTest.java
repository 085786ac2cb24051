package io.taintwise.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.taintwise.engine.Action;
import io.taintwise.service.DemoFleet;
import io.taintwise.testing.Fixtures;
import java.util.List;
import org.junit.jupiter.api.Test;

class WarmUpTest {
  @Test
  void itsSamplesReachEvictions() {
    assertThat(List.of(DemoFleet.clusterSample(), DemoFleet.nodeSample()))
        .allSatisfy(
            sample ->
                assertThat(Fixtures.evaluate(Fixtures.SHIPPED, sample).decisions())
                    .anyMatch(each -> each.action() == Action.EVICT));
  }
}
