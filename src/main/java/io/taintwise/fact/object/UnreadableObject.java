package io.taintwise.fact.object;

import io.taintwise.fact.policy.TaintPattern;
import io.taintwise.fact.value.Ref;
import io.taintwise.fact.value.Selector;
import io.taintwise.fact.value.Taint;
import java.util.List;

/**
 * Stands in for an object on the API server that cannot be read, other than a workload or a target.
 * It has what can still be told of that object's reach. A part that cannot be read covers
 * everything.
 *
 * @param reason what is wrong with it
 * @param namespaces empty for all
 * @param selector of workloads, or for a taint policy of targets
 * @param taints those that an exemption or a taint policy names
 * @param targetKind for a taint policy, Node or Cluster; otherwise empty
 */
public record UnreadableObject(
    Ref object,
    String reason,
    List<String> namespaces,
    Selector selector,
    List<TaintPattern> taints,
    String targetKind) {
  public static final String KIND = "UnreadableObject";

  /** The reference under which the stand-in for this object is held. */
  public static Ref standInFor(Ref object) {
    return new Ref(KIND, object.namespace(), object.kind() + "." + object.name());
  }

  public boolean covers(Labelled workload) {
    return (namespaces.isEmpty() || namespaces.contains(workload.namespace()))
        && selector.matches(workload.labels());
  }

  public boolean names(Taint taint) {
    return taints.stream().anyMatch(pattern -> pattern.matches(taint));
  }

  /** Why something that it could bear on is held. */
  public String doubt() {
    return object + " may bear on it, but cannot be used: " + reason;
  }
}
