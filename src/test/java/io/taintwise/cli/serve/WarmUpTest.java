package io.taintwise.cli.serve;

import static org.assertj.core.api.Assertions.assertThat;

import io.taintwise.engine.Action;
import io.taintwise.service.DemoFleet;
import io.taintwise.testing.Fixtures;
import java.util.List;
import org.junit.jupiter.api.Test;

class WarmUpTest {
  @Test
  void aServiceWithAFleetWarmsUpOnlyWhenTold() {
    assertThat(ServeOptions.parse().warmUp(false)).isPositive();
    assertThat(ServeOptions.parse().warmUp(true)).isZero();
    assertThat(ServeOptions.parse("--warm-up", "3s").warmUp(true)).hasSeconds(3);
    assertThat(ServeOptions.parse("--warm-up", "0").warmUp(false)).isZero();
  }

  @Test
  void itsSamplesReachEvictions() {
    assertThat(List.of(DemoFleet.clusterSample(), DemoFleet.nodeSample()))
        .allSatisfy(
            sample ->
                assertThat(Fixtures.evaluate(Fixtures.SHIPPED, sample).decisions())
                    .anyMatch(each -> each.action() == Action.EVICT));
  }
}
