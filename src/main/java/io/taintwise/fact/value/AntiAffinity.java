package io.taintwise.fact.value;

import io.taintwise.fact.object.Pod;
import java.util.List;

/**
 * One term of a pod's required anti-affinity.
 *
 * @param namespaces the pod's own when the term names none
 */
public record AntiAffinity(String topologyKey, Selector selector, List<String> namespaces) {
  public boolean selects(Pod pod) {
    return namespaces.contains(pod.namespace()) && selector.matches(pod.labels());
  }
}
