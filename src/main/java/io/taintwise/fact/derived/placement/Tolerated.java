package io.taintwise.fact.derived.placement;

import io.taintwise.fact.value.Taint;
import io.taintwise.fact.value.TolerationList;
import java.util.Set;

/** All the taints in use that an {@link Applicant}'s list tolerates. */
public record Tolerated(TolerationList tolerations, Set<Taint> taints) {
  public Tolerated {
    taints = Set.copyOf(taints);
  }
}
