package io.taintwise.http.request;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import org.junit.jupiter.api.Test;

class UploadPaceTest {
  private final UploadPace pace = new UploadPace(Duration.ofSeconds(30));

  @Test
  void aSteadyUploadMayTakeAsLongAsItNeeds() {
    for (int second = 0; second < 3600; second++) {
      pace.received(64 << 10);
      assertThat(pace.waited(Duration.ofSeconds(1))).isTrue();
    }
  }

  @Test
  void aQuickStartBuysNoTimeForATrickle() {
    pace.received(1 << 30);
    assertThat(pace.waited(Duration.ofSeconds(29))).isTrue();
    pace.received(1);
    assertThat(pace.waited(Duration.ofSeconds(2))).isFalse();
  }
}
