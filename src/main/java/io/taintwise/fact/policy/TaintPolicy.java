package io.taintwise.fact.policy;

import io.taintwise.fact.value.Projection;
import io.taintwise.fact.value.Ref;
import io.taintwise.fact.value.Selector;
import io.taintwise.fact.value.Taint;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * taintwise's own taint policy: for nodes too, with delays and a cap.
 *
 * @param maxTainted null for no cap
 * @param evictAfter how long after one of its NoSchedule taints is added the target drains; null
 *     for never
 */
public record TaintPolicy(
    Ref ref,
    @Nullable Instant created,
    String targetKind,
    Selector selector,
    List<ConditionTest> addOn,
    Duration addAfter,
    List<ConditionTest> removeOn,
    Duration removeAfter,
    @Nullable Share maxTainted,
    List<Taint> taints,
    @Nullable Duration evictAfter,
    Projection projection)
    implements ConditionPolicy {
  @Override
  public boolean selectsEverything() {
    return selector.matchesEverything();
  }

  /** Whether it lists a taint of this key and effect. */
  public boolean lists(Taint taint) {
    return taints.stream().anyMatch(own -> own.identity().equals(taint.identity()));
  }

  @Override
  public int hashCode() {
    return ref.hashCode();
  }
}
