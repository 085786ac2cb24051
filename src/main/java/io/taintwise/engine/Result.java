package io.taintwise.engine;

import io.taintwise.engine.placement.Placement;
import io.taintwise.fact.derived.taints.Tainted;
import io.taintwise.fact.object.Cluster;
import io.taintwise.fact.object.Target;
import io.taintwise.fact.outcome.Doubt;
import io.taintwise.fact.outcome.Warning;
import io.taintwise.fact.value.Taint;
import java.time.Instant;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Everything that an evaluation decided at one instant. Every list is sorted. */
public record Result(
    Instant now,
    String revision,
    List<TargetState> targets,
    List<Decision> decisions,
    List<Placement> placements,
    List<Warning> warnings,
    List<Doubt> doubts) {
  /** A target, and its taints in upstream's order. */
  public record TargetState(Target target, List<Tainted> taints) {
    /** Karmada's own words for a cluster's taints; null for a node. */
    public @Nullable String message() {
      return target instanceof Cluster
          ? clusterMessage(taints.stream().map(Tainted::taint).toList())
          : null;
    }
  }

  public static String clusterMessage(List<Taint> taints) {
    StringJoiner message = new StringJoiner(",", "cluster now has taints([", "])");
    for (Taint taint : taints) {
      String value = taint.value().isEmpty() ? "" : ",Value:" + taint.value();
      message.add("{Key:" + taint.key() + value + ",Effect:" + taint.effect() + "}");
    }
    return taints.isEmpty() ? "cluster now does not have taints" : message.toString();
  }
}
