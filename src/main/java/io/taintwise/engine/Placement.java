package io.taintwise.engine;

import io.taintwise.fact.Barrier;
import io.taintwise.fact.Ref;
import io.taintwise.fact.Taint;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Workloads that are blocked from the same targets. */
public record Placement(List<Ref> workloads, List<Blocked> blocked) {
  /** Targets that are blocked for one reason. {@code taint} is null for a {@link Barrier}. */
  public record Blocked(@Nullable Taint taint, List<Ref> targets, String rule, String reason) {}
}
