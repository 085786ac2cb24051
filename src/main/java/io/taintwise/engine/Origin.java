package io.taintwise.engine;

import io.taintwise.fact.value.Ref;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Who decided, and why.
 *
 * @param by karmada, kubernetes, descheduler or taintwise
 */
public record Origin(String by, @Nullable Ref policy, String rule, String reason) {
  /** The other controllers whose decisions the rules foretell. */
  private static final List<String> NEIGHBOURS = List.of("karpenter", "node-readiness-controller");

  /**
   * Whether one of {@link #NEIGHBOURS}, such as Karpenter, made the decision. That controller
   * carries it out by itself, and taintwise never does.
   */
  public boolean isByOtherController() {
    return NEIGHBOURS.contains(by);
  }
}
