package io.taintwise.engine.placement;

import io.taintwise.fact.outcome.Barrier;
import io.taintwise.fact.value.Ref;
import io.taintwise.fact.value.Taint;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Workloads that are blocked from the same targets. */
public record Placement(List<Ref> workloads, List<Blocked> blocked) {
  /** Targets that are blocked for one reason. {@code taint} is null for a {@link Barrier}. */
  public record Blocked(@Nullable Taint taint, List<Ref> targets, String rule, String reason) {}
}
