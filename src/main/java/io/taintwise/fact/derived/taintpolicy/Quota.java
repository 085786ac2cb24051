package io.taintwise.fact.derived.taintpolicy;

import io.taintwise.fact.value.Ref;
import java.util.Set;

/**
 * The {@link Contender}s that have a place under a policy's {@code maxTainted}, and that limit in
 * words.
 */
public record Quota(Ref policy, Set<Ref> admitted, String limit) {
  @Override
  public int hashCode() {
    return policy.hashCode();
  }
}
