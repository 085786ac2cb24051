package io.taintwise.fact.object;

import io.taintwise.fact.value.Ref;
import io.taintwise.fact.value.Resources;
import java.util.Map;

/**
 * A Kubernetes node.
 *
 * @param unschedulable it is cordoned
 */
public record Node(
    Ref ref,
    Map<String, String> labels,
    Map<String, String> annotations,
    boolean unschedulable,
    Resources allocatable)
    implements Target {
  /** The value of the first of these labels that is present, or empty. */
  public String firstLabel(String preferred, String fallback) {
    return labels.getOrDefault(preferred, labels.getOrDefault(fallback, ""));
  }
}
