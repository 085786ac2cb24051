package io.taintwise.fact.policy;

import io.taintwise.fact.value.ClusterSelector;
import io.taintwise.fact.value.Projection;
import io.taintwise.fact.value.Ref;
import io.taintwise.fact.value.Selector;
import io.taintwise.fact.value.Taint;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Karmada's ClusterTaintPolicy. */
public record ClusterTaintPolicy(
    Ref ref,
    @Nullable Instant created,
    ClusterSelector targets,
    List<ConditionTest> addOn,
    List<ConditionTest> removeOn,
    List<Taint> taints,
    Projection projection)
    implements ConditionPolicy {
  @Override
  public int hashCode() {
    return ref.hashCode();
  }

  @Override
  public String targetKind() {
    return "Cluster";
  }

  @Override
  public Selector selector() {
    return targets.labels();
  }

  @Override
  public boolean selectsEverything() {
    return targets.matchesEverything();
  }
}
