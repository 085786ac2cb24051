package io.taintwise.simulation;

import static io.taintwise.engine.placement.RescheduledWorkloads.request;
import static java.util.Objects.requireNonNull;

import io.taintwise.engine.placement.Departures;
import io.taintwise.engine.placement.Landing;
import io.taintwise.engine.placement.PlacementTrial;
import io.taintwise.engine.placement.Request;
import io.taintwise.engine.placement.RescheduledWorkloads;
import io.taintwise.engine.placement.Verdict;
import io.taintwise.fact.object.Binding;
import io.taintwise.fact.object.Pod;
import io.taintwise.fact.object.Workload;
import io.taintwise.fact.outcome.Warning;
import io.taintwise.fact.scheduling.Leaving;
import io.taintwise.fact.value.BindingState;
import io.taintwise.fact.value.Ref;
import io.taintwise.fact.value.TargetSet;
import io.taintwise.manifest.ManifestObject;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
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
        if (mover instanceof Binding binding) {
          mover = binding.withState(binding.state().leaving(List.of(each.target())));
        }
        movers.put(ref, mover);
      }
    }
    List<Request> firstTries =
        movers.values().stream().map(each -> request(each, preferred)).toList();
    List<Request> lastTries = firstTries.stream().map(each -> widened(each, open)).toList();
    List<Request> tries = Stream.concat(firstTries.stream(), lastTries.stream()).toList();
    try (PlacementTrial trial = fleet.scheduler().open(tries)) {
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

  private static Request widened(Request first, TargetSet nodes) {
    return first.among() == null
        ? first
        : new Request(first.workload(), first.subject(), Set.of(), nodes);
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
    for (Workload each : movers.values()) {
      Landing landing = requireNonNull(landings.get(each.ref()));
      ManifestObject old = fleet.find(each.ref());
      if (each instanceof Pod pod) {
        Ref node = landing.targets().firstKey();
        fleet.put(RescheduledWorkloads.pod(pod.ref(), old, pod, node, pod.ready(), fleet.now()));
      } else {
        fleet.put(RescheduledWorkloads.binding(old, (Binding) each, landing));
      }
    }
  }

  /** Ends the bindings' eviction tasks, and lets the returning ones use those clusters again. */
  public static void endEvictions(Simulation fleet, List<Ref> workloads, Set<Ref> returning) {
    List<Binding> freed = new ArrayList<>();
    for (Ref ref : workloads) {
      if (fleet.factOf(ref) instanceof Binding binding) {
        BindingState was = binding.state();
        BindingState is = new BindingState(was.replicas(), List.of(), was.unhealthy(), was.group());
        freed.add(binding.withState(is));
      }
    }
    List<Request> requests =
        freed.stream()
            .filter(each -> returning.contains(each.ref()))
            .map(each -> request(each, null))
            .toList();
    Iterator<Landing> landings;
    try (PlacementTrial trial = fleet.scheduler().open(requests)) {
      landings = trial.land(requests).iterator();
    }
    for (Binding binding : freed) {
      Landing tried = returning.contains(binding.ref()) ? landings.next() : null;
      Landing landing = tried != null && tried.pending() == 0 ? tried : null;
      fleet.put(RescheduledWorkloads.binding(fleet.find(binding.ref()), binding, landing));
    }
  }
}
