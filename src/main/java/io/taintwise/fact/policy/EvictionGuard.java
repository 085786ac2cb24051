package io.taintwise.fact.policy;

import io.taintwise.fact.value.Ref;
import io.taintwise.fact.value.Selector;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Conditions on the evictions of some workloads. A limit that is not set is null.
 *
 * @param namespaces empty for any namespace
 */
public record EvictionGuard(
    Ref ref,
    List<String> namespaces,
    Selector selector,
    @Nullable Share haltAboveUnhealthy,
    boolean requireDestination,
    boolean respectDisruptionBudgets,
    @Nullable Long maxEvictions,
    Duration per,
    @Nullable Schedule windows,
    boolean frozen) {
  @Override
  public int hashCode() {
    return ref.hashCode();
  }
}
