package io.taintwise.simulation;

import static java.util.Objects.requireNonNull;

import io.taintwise.engine.placement.Departures;
import io.taintwise.engine.placement.Landing;
import io.taintwise.engine.placement.PlacementTrial;
import io.taintwise.engine.placement.Request;
import io.taintwise.engine.placement.Verdict;
import io.taintwise.fact.object.Binding;
import io.taintwise.fact.object.Pod;
import io.taintwise.fact.object.Workload;
import io.taintwise.fact.outcome.Warning;
import io.taintwise.fact.scheduling.BindingToPlace;
import io.taintwise.fact.scheduling.Leaving;
import io.taintwise.fact.scheduling.PodToPlace;
import io.taintwise.fact.scheduling.Purpose;
import io.taintwise.fact.value.BindingState;
import io.taintwise.fact.value.Ref;
import io.taintwise.fact.value.TargetSet;
import io.taintwise.manifest.ManifestObject;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Where some workloads would land if they left their targets now, with no time passing. Nothing
 * changes until it is carried out.
 */
public final class Relocation {
  private final Simulation fleet;

  /** As each is once it has left. */
  private final Map<Ref, Workload> movers = new LinkedHashMap<>();

  private final List<Ref> ended = new ArrayList<>();
  private final Map<Ref, Landing> landings = new HashMap<>();
  private final Map<Ref, Verdict> refusals = new HashMap<>();
  private final List<Move> moves = new ArrayList<>();
  private final List<Warning> caveats;

  /**
   * Pods go only to the nodes in {@code open}, and to those in {@code preferred} where they can.
   */
  public Relocation(
      Simulation fleet,
      List<Leaving> leaving,
      TargetSet preferred,
      TargetSet open,
      boolean explains) {
    this.fleet = fleet;
    Departures departures = fleet.scheduler().departures(leaving);
    for (Leaving each : leaving) {
      Ref ref = each.workload().ref();
      if (departures.unreplaced().containsKey(ref)) {
        ended.add(ref);
      } else {
        Workload mover = movers.getOrDefault(ref, each.workload());
        movers.put(
            ref,
            mover instanceof Binding binding
                ? binding.withState(binding.state().leaving(List.of(each.target())))
                : mover);
      }
    }
    List<Request> firstTries =
        movers.values().stream().map(each -> request(each, preferred)).toList();
    List<Request> lastTries =
        firstTries.stream()
            .map(
                each ->
                    each.among() == null
                        ? each
                        : new Request(each.workload(), each.subject(), Set.of(), open))
            .toList();
    try (PlacementTrial trial =
        fleet.scheduler().open(Stream.concat(firstTries.stream(), lastTries.stream()).toList())) {
      leaving.stream()
          .map(Leaving::workload)
          .filter(Pod.class::isInstance)
          .forEach(pod -> trial.vacate((Pod) pod, false));
      land(trial, firstTries);
      land(trial, lastTries.stream().filter(each -> isPending(each.workload())).toList());
      lastTries.stream()
          .filter(each -> explains && isPending(each.workload()))
          .forEach(each -> refusals.put(each.workload(), trial.verdict(each)));
      caveats = trial.caveats();
    }
    for (Leaving each : leaving) {
      Landing landing = landings.get(each.workload().ref());
      if (landing != null) {
        moves.add(new Move(each.workload().ref(), each.target(), landing, false));
      }
    }
  }

  private static Request request(Workload workload, TargetSet nodes) {
    return workload instanceof Pod pod
        ? new Request(pod.ref(), PodToPlace.of(pod, null, Purpose.SCHEDULING), Set.of(), nodes)
        : Request.of(
            workload.ref(), BindingToPlace.of((Binding) workload, List.of(), Purpose.SCHEDULING));
  }

  private void land(PlacementTrial trial, List<Request> requests) {
    Iterator<Landing> landed = trial.land(requests).iterator();
    requests.forEach(each -> landings.put(each.workload(), landed.next()));
  }

  private boolean isPending(Ref workload) {
    return requireNonNull(landings.get(workload)).pending() > 0;
  }

  /** One for each workload that is made again, and target that it leaves. */
  public List<Move> moves() {
    return moves;
  }

  public List<Move> pending() {
    return moves.stream().filter(each -> each.landing().pending() > 0).toList();
  }

  /** Why a workload lands nowhere. Only if it was made to explain. */
  public Verdict refusalOf(Ref workload) {
    return requireNonNull(refusals.get(workload));
  }

  public List<Warning> caveats() {
    return caveats;
  }

  /** Each replacement is as Ready as the pod that it replaces. All must have landed. */
  public void carryOut() {
    ended.forEach(fleet::remove);
    movers.forEach(
        (ref, workload) -> {
          Landing landing = requireNonNull(landings.get(ref));
          ManifestObject object = fleet.find(ref);
          fleet.put(
              workload instanceof Pod pod
                  ? RescheduledWorkloads.pod(
                      object, pod, landing.targets().firstKey(), pod.ready(), fleet.now())
                  : RescheduledWorkloads.binding(object, (Binding) workload, landing));
        });
  }

  /**
   * Ends a binding's eviction tasks, and with {@code reschedules} lets it use those clusters again.
   */
  public static void endEvictions(
      Simulation fleet, Collection<Ref> bindings, Predicate<Ref> reschedules) {
    List<Binding> freed =
        bindings.stream()
            .map(ref -> (Binding) fleet.find(ref).fact())
            .map(
                each ->
                    each.withState(
                        new BindingState(
                            each.state().replicas(),
                            List.of(),
                            each.state().unhealthy(),
                            each.state().group())))
            .toList();
    List<Request> requests =
        freed.stream().map(each -> request(each, new TargetSet("", Set.of()))).toList();
    List<Landing> landings;
    try (PlacementTrial trial = fleet.scheduler().open(requests)) {
      landings = trial.land(requests);
    }
    for (int index = 0; index < freed.size(); index++) {
      Binding binding = freed.get(index);
      boolean moves = reschedules.test(binding.ref()) && landings.get(index).pending() == 0;
      fleet.put(
          RescheduledWorkloads.binding(
              fleet.find(binding.ref()), binding, moves ? landings.get(index) : null));
    }
  }
}
