package io.taintwise.fact.value;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Some pods, and the node label by which they count as near: a term of a pod's affinity,
 * anti-affinity or spread.
 *
 * @param selector with {@code matchLabelKeys} and {@code mismatchLabelKeys} already applied
 * @param namespaceSelector picks further namespaces; null when there is none
 */
public record PodTerm(
    String topologyKey,
    Selector selector,
    List<String> namespaces,
    @Nullable Selector namespaceSelector) {
  public static PodTerm of(String topologyKey, Selector selector, String namespace) {
    return new PodTerm(topologyKey, selector, List.of(namespace), null);
  }

  @Override
  public String toString() {
    return "pods with " + selector;
  }
}
