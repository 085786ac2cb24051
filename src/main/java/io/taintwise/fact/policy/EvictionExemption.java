package io.taintwise.fact.policy;

import io.taintwise.fact.object.ApiObject;
import io.taintwise.fact.value.Projection;
import io.taintwise.fact.value.Ref;
import io.taintwise.fact.value.Selector;
import io.taintwise.fact.value.Taint;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Exempts workloads from evictions.
 *
 * @param taints empty for any taint
 * @param namespaces empty for any namespace
 * @param expires null for never
 */
public record EvictionExemption(
    Ref ref,
    List<TaintPattern> taints,
    List<String> namespaces,
    Selector selector,
    @Nullable Instant expires,
    Projection projection)
    implements ApiObject {
  /** Whether one of its entries names this taint. */
  public boolean names(Taint taint) {
    return taints.stream().anyMatch(pattern -> pattern.matches(taint));
  }

  @Override
  public int hashCode() {
    return ref.hashCode();
  }
}
