package io.taintwise.kube;

import java.io.IOException;
import java.time.Duration;

/** An API server has asked for a pause before a watch goes on from where it was. */
public final class Throttled extends IOException {
  private static final long serialVersionUID = 1;

  private final long seconds;

  public Throttled(Duration pause) {
    super("the API server is overloaded");
    seconds = Math.max(1, pause.toSeconds());
  }

  public Duration pause() {
    return Duration.ofSeconds(seconds);
  }
}
