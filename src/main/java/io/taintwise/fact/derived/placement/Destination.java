package io.taintwise.fact.derived.placement;

import io.taintwise.fact.object.Target;
import io.taintwise.fact.value.Ref;
import io.taintwise.fact.value.Taint;
import java.util.Set;

/**
 * A target with the taints that a newcomer must tolerate. There are such facts only while there is
 * a {@link Mover}. Deprecated: state a {@link DestinationWanted}.
 */
public record Destination(Target target, Set<Taint> taints) {
  public Destination {
    taints = Set.copyOf(taints);
  }

  public Ref ref() {
    return target.ref();
  }
}
