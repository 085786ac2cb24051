package io.taintwise.engine.placement;

import io.taintwise.fact.scheduling.ToPlace;
import io.taintwise.fact.value.Ref;
import io.taintwise.fact.value.TargetTest;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One workload to place.
 *
 * @param workload whose barriers count
 * @param closed targets to leave out, since the workload is being evicted from them
 * @param among the only targets to look at; null for all
 */
public record Request(Ref workload, ToPlace subject, Set<Ref> closed, @Nullable TargetTest among) {
  public static Request of(Ref workload, ToPlace subject) {
    return new Request(workload, subject, Set.of(), null);
  }
}
