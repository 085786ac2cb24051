package io.taintwise.fact.derived.descheduler;

import io.taintwise.fact.object.Node;
import io.taintwise.fact.object.Pod;
import io.taintwise.fact.value.AntiAffinity;
import io.taintwise.fact.value.Resources;
import io.taintwise.fact.value.Taint;
import java.util.Collection;
import java.util.Set;

/**
 * What a ready node has left for one more pod, as {@code nodeFit} sees it. Deprecated: no shipped
 * rule matches it.
 *
 * @param taints those that a newcomer must tolerate
 * @param free allocatable less the residents' requests
 */
public record Room(Node node, Set<Taint> taints, Set<Pod> residents, Resources free) {
  public static Room on(Node node, Set<Taint> taints, Collection<Pod> residents) {
    Resources free = node.allocatable();
    for (Pod resident : residents) {
      free = free.minus(resident.needs().requests());
    }
    return new Room(node, taints, Set.copyOf(residents), free);
  }

  public long freePods() {
    return node.allocatable().units("pods") - residents.size();
  }

  /** Whether one of the pod's anti-affinity terms selects a resident of another name. */
  public boolean repels(Pod pod) {
    for (AntiAffinity term : pod.needs().antiAffinity()) {
      if (node.labels().containsKey(term.topologyKey())
          && residents.stream()
              .anyMatch(other -> term.selects(other) && !other.name().equals(pod.name()))) {
        return true;
      }
    }
    return false;
  }

  @Override
  public int hashCode() {
    return node.ref().hashCode();
  }
}
