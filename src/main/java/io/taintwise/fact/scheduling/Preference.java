package io.taintwise.fact.scheduling;

import io.taintwise.fact.value.PodTerm;
import io.taintwise.fact.value.Ref;
import io.taintwise.fact.value.TargetSet;
import io.taintwise.fact.value.TargetTest;
import java.util.List;
import java.util.Set;

/**
 * Draws a pod to some of the nodes that it fits, or with negative points away from them. The points
 * that one rule gives are added up, scaled to at most 100, and multiplied by the weight. The node
 * with the highest sum wins.
 */
public record Preference(PodToPlace subject, Measure measure, long points, int weight)
    implements Constraint {
  /** What the points are multiplied by, on each node. */
  public sealed interface Measure {}

  /** 1 where the test holds. */
  public record Matching(TargetTest test) implements Measure {}

  /** The number of these pods in the node's domain. */
  public record PodsNearby(PodTerm term) implements Measure {}

  /** The same, weighed more where there are more domains and less where the skew may be large. */
  public record Crowding(PodTerm term, long maxSkew) implements Measure {}

  /** The share of these resources that would be left. It is not scaled. */
  public record FreeShare(List<String> resources) implements Measure {}

  /** How alike the used shares of two resources would be. It is not scaled. */
  public record Balance(String one, String other) implements Measure {}

  public static Preference forNode(PodToPlace pod, Ref node, long points) {
    return forNodes(pod, new TargetSet("", Set.of(node)), points);
  }

  public static Preference forNodes(PodToPlace pod, TargetTest nodes, long points) {
    return new Preference(pod, new Matching(nodes), points, 1);
  }

  public static Preference nearPods(PodToPlace pod, PodTerm term, long points) {
    return new Preference(pod, new PodsNearby(term), points, 1);
  }

  public static Preference spreading(PodToPlace pod, PodTerm term, long maxSkew) {
    return new Preference(pod, new Crowding(term, maxSkew), -1, 1);
  }

  public static Preference forFree(PodToPlace pod, String... resources) {
    return new Preference(pod, new FreeShare(List.of(resources)), 1, 1);
  }

  public static Preference forBalance(PodToPlace pod, String one, String other) {
    return new Preference(pod, new Balance(one, other), 1, 1);
  }

  public Preference weighing(int other) {
    return new Preference(subject, measure, points, other);
  }
}
