package io.taintwise.engine.placement;

import io.taintwise.fact.scheduling.ToPlace;
import io.taintwise.fact.value.PodTerm;
import io.taintwise.fact.value.Requirement;
import io.taintwise.fact.value.Selector;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/** Finds the nodes of the pods that a term matches, without going through all pods. */
final class PodIndex {
  /** Replicas share these, so a term is tried once for them all. */
  private record Identity(String namespace, Map<String, String> labels, boolean terminating) {}

  private record Label(String namespace, String key, String value) {}

  private static final class Group {
    private final Identity identity;
    private final NodeCounts nodes = new NodeCounts();

    Group(Identity identity) {
      this.identity = identity;
    }
  }

  private final Function<String, Map<String, String>> namespaceLabels;
  private final Map<Identity, Group> groups = new HashMap<>();
  private final Map<String, Set<Group>> byNamespace = new HashMap<>();
  private final Map<Label, Set<Group>> byLabel = new HashMap<>();

  PodIndex(Function<String, Map<String, String>> namespaceLabels) {
    this.namespaceLabels = namespaceLabels;
  }

  void add(ToPlace pod, boolean terminating, int node, int change) {
    Identity identity = new Identity(pod.namespace(), pod.labels(), terminating);
    Group group = groups.computeIfAbsent(identity, Group::new);
    boolean isNew = group.nodes.isEmpty();
    group.nodes.add(node, change);
    if (isNew || group.nodes.isEmpty()) {
      list(byNamespace, pod.namespace(), group);
      pod.labels()
          .forEach((key, value) -> list(byLabel, new Label(pod.namespace(), key, value), group));
    }
    if (group.nodes.isEmpty()) {
      groups.remove(identity);
    }
  }

  private static <K> void list(Map<K, Set<Group>> index, K key, Group group) {
    Set<Group> listed = index.computeIfAbsent(key, first -> new HashSet<>(2));
    if (!group.nodes.isEmpty()) {
      listed.add(group);
    } else if (listed.remove(group) && listed.isEmpty()) {
      index.remove(key);
    }
  }

  /** Visits the nodes of the pods that match all the terms. A node may come up more than once. */
  void forEach(List<PodTerm> terms, boolean terminatingToo, NodeCounts.Visitor visitor) {
    PodTerm first = terms.get(0);
    for (String namespace :
        first.namespaceSelector() == null ? Set.copyOf(first.namespaces()) : byNamespace.keySet()) {
      for (Group group : candidates(namespace, first.selector())) {
        if ((terminatingToo || !group.identity.terminating())
            && matchesAll(terms, namespace, group.identity.labels())) {
          group.nodes.forEach(visitor);
        }
      }
    }
  }

  boolean matchesAll(List<PodTerm> terms, String namespace, Map<String, String> labels) {
    for (PodTerm term : terms) {
      Selector others = term.namespaceSelector();
      if (!(term.namespaces().contains(namespace)
              || (others != null && others.matches(namespaceLabels.apply(namespace))))
          || !term.selector().matches(labels)) {
        return false;
      }
    }
    return true;
  }

  private Set<Group> candidates(String namespace, Selector selector) {
    Set<Group> fewest = byNamespace.getOrDefault(namespace, Set.of());
    for (Requirement each : selector.requirements()) {
      if (each.operator().equals("In") && each.values().size() == 1) {
        Set<Group> labelled =
            byLabel.getOrDefault(new Label(namespace, each.key(), each.values().get(0)), Set.of());
        fewest = labelled.size() < fewest.size() ? labelled : fewest;
      }
    }
    return fewest;
  }
}
