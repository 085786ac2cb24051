package io.taintwise.engine.placement;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.toSet;

import io.taintwise.engine.drools.RuleSession;
import io.taintwise.fact.object.Pod;
import io.taintwise.fact.scheduling.GracePeriod;
import io.taintwise.fact.scheduling.Lingers;
import io.taintwise.fact.scheduling.NoReplacement;
import io.taintwise.fact.scheduling.PodToPlace;
import io.taintwise.fact.scheduling.Purpose;
import io.taintwise.fact.value.Ref;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.BinaryOperator;

/**
 * What the rules say becomes of some workloads when they are evicted.
 *
 * @param unreplaced by pod
 * @param lingering the pods that stay on their nodes as Terminating
 * @param grace by binding
 */
public record Departures(
    Map<Ref, NoReplacement> unreplaced, Set<Ref> lingering, Map<Ref, Duration> grace) {
  static Departures in(RuleSession session) {
    Map<Ref, NoReplacement> unreplaced = new HashMap<>();
    BinaryOperator<NoReplacement> first =
        BinaryOperator.minBy(comparing(NoReplacement::kind).thenComparing(NoReplacement::reason));
    session.facts(NoReplacement.class).forEach(each -> unreplaced.merge(each.pod(), each, first));
    Map<Ref, Duration> grace = new HashMap<>();
    for (GracePeriod each : session.facts(GracePeriod.class)) {
      grace.merge(each.binding(), each.longest(), BinaryOperator.minBy(Duration::compareTo));
    }
    Set<Ref> lingering = session.facts(Lingers.class).stream().map(Lingers::pod).collect(toSet());
    return new Departures(unreplaced, lingering, grace);
  }

  /** Whether a replacement will ask for room on another target, now or once the old pod is gone. */
  public boolean isReplaced(Ref workload) {
    NoReplacement none = unreplaced.get(workload);
    return none == null || none.kind() == NoReplacement.Kind.WAITS;
  }

  /** The pod as its controller would make it again. */
  public PodToPlace replacement(Pod pod, Purpose purpose) {
    NoReplacement none = unreplaced.get(pod.ref());
    boolean tied =
        none != null
            && (none.kind() == NoReplacement.Kind.TIED_TO_NODE
                || none.kind() == NoReplacement.Kind.KEEPS_RUNNING);
    return PodToPlace.of(pod, tied ? pod.node() : null, purpose);
  }
}
