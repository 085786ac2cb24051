package io.taintwise.fact.derived.taintpolicy;

import io.taintwise.fact.object.Target;
import io.taintwise.fact.policy.TaintPolicy;
import io.taintwise.fact.value.Taint;
import java.util.List;
import java.util.Set;

/**
 * The identities of all the taints that a target carries or is wished. There are such facts only
 * while there is a {@link TaintPolicy}.
 */
public record Wished(Target target, Set<Taint> identities) {
  public Wished {
    identities = Set.copyOf(identities);
  }

  public boolean includesAny(List<Taint> taints) {
    for (Taint taint : taints) {
      if (identities.contains(taint.identity())) {
        return true;
      }
    }
    return false;
  }
}
