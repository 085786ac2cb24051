package io.taintwise.simulation;

import static io.taintwise.engine.placement.RescheduledWorkloads.request;
import static io.taintwise.simulation.WorkloadIndex.readyOf;
import static java.util.Comparator.naturalOrder;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.taintwise.engine.Action;
import io.taintwise.engine.Decision;
import io.taintwise.engine.DecisionKey;
import io.taintwise.engine.placement.Departures;
import io.taintwise.engine.placement.Landing;
import io.taintwise.engine.placement.PlacementTrial;
import io.taintwise.engine.placement.Request;
import io.taintwise.engine.placement.RescheduledWorkloads;
import io.taintwise.fact.object.Binding;
import io.taintwise.fact.object.Pod;
import io.taintwise.fact.object.Workload;
import io.taintwise.fact.outcome.Warning;
import io.taintwise.fact.scheduling.Leaving;
import io.taintwise.fact.scheduling.NoReplacement;
import io.taintwise.fact.value.Effect;
import io.taintwise.fact.value.Ref;
import io.taintwise.fact.value.Taint;
import io.taintwise.fact.value.Times;
import io.taintwise.manifest.ManifestObject;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Carries out a forecast's evictions, and lands what is made in their place. A replacement keeps
 * the name of the workload that it replaces.
 */
final class Replacements {
  /** A workload that needs a place, and the targets that it has been evicted from, if any. */
  private record Waiting(Workload workload, List<Ref> left) {}

  /** A binding's old copy, which runs until its replacement is Ready or its time is up. */
  private record OldCopy(Ref cluster, long replicas, Instant ends) {}

  // These four become the fields of the same names in the Forecast.
  final Map<Move.Key, Move> moves = new LinkedHashMap<>();
  final Map<Ref, String> unreplaced = new TreeMap<>();
  final Set<Ref> fitNowhere = new HashSet<>();
  final Set<Warning> caveats = new TreeSet<>();

  /** Each workload that was changed, as it was when the forecast began. */
  final Map<Ref, Workload> atStart = new HashMap<>();

  private final Simulation fleet;
  private final ReadyLog ready;
  private final Map<Ref, Waiting> waiting = new TreeMap<>();
  private final Map<Ref, List<OldCopy>> oldCopies = new HashMap<>();
  private final Map<DecisionKey, Long> evictedReplicas = new HashMap<>();
  private final List<Pod> lingering = new ArrayList<>();
  private final List<Move> justLanded = new ArrayList<>();
  private long triedAt = -1;

  /**
   * Playing each start-up out costs a step, and only an author's rule could tell the difference.
   */
  private final boolean playsStartUp;

  private final Map<Ref, Instant> starting = new HashMap<>();

  Replacements(Simulation fleet, List<Workload> unplaced, ReadyLog ready) {
    this.fleet = fleet;
    this.ready = ready;
    playsStartUp = !fleet.state().rules().authorsRules().isEmpty();
    unplaced.forEach(each -> waiting.put(each.ref(), new Waiting(each, List.of())));
  }

  int waiting() {
    return waiting.size();
  }

  /** When the next replacement becomes Ready, or null. */
  @Nullable Instant nextReady() {
    return starting.values().stream().min(naturalOrder()).orElse(null);
  }

  /** Marks the replacements as Ready that are so by then. */
  void finishStarting(Instant time) {
    for (Map.Entry<Ref, Instant> each : starting.entrySet()) {
      Ref ref = each.getKey();
      if (!each.getValue().isAfter(time)
          && fleet.factOf(ref) instanceof Pod pod
          && pod.node() != null) {
        Instant landed = requireNonNull(pod.scheduledAt());
        fleet.put(RescheduledWorkloads.pod(ref, fleet.find(ref), pod, pod.node(), true, landed));
      }
    }
    starting.values().removeIf(at -> !at.isAfter(time));
  }

  /** Returns whether the fleet changed. */
  boolean carryOut(List<Decision> evictions) {
    // An author's rule may let a workload in for any change, such as a pod that becomes Ready.
    boolean mayFitNow =
        triedAt != fleet.scheduler().targetChanges() || fleet.scheduler().rulesSeeLandings();
    if (evictions.isEmpty() && (waiting.isEmpty() || !mayFitNow)) {
      return false;
    }
    triedAt = fleet.scheduler().targetChanges();
    Map<Workload, List<Decision>> leaving = new LinkedHashMap<>();
    for (Decision each : evictions) {
      Object fact = fleet.factOf(each.subject());
      if (fact instanceof Pod || fact instanceof Binding) {
        leaving.computeIfAbsent((Workload) fact, first -> new ArrayList<>(1)).add(each);
      }
    }
    List<Leaving> asked = new ArrayList<>();
    leaving.forEach((who, own) -> own.forEach(each -> asked.add(new Leaving(who, each.target()))));
    Departures departures = fleet.scheduler().departures(asked);
    List<Pod> stopped = new ArrayList<>();
    for (Map.Entry<Workload, List<Decision>> each : leaving.entrySet()) {
      Ref ref = each.getKey().ref();
      atStart.putIfAbsent(ref, each.getKey());
      if (each.getKey() instanceof Binding binding) {
        evict(binding, each.getValue(), departures.grace().getOrDefault(ref, Duration.ZERO));
      } else if (each.getKey() instanceof Pod pod
          && evict(pod, each.getValue().get(0), departures.unreplaced().get(ref))) {
        stopped.add(pod);
      }
    }
    List<Waiting> tried = List.copyOf(waiting.values());
    List<Landing> landings = land(tried, stopped, departures);
    for (Pod pod : stopped) {
      if (departures.lingering().contains(pod.ref())) {
        lingering.add(pod);
        fleet.scheduler().countAsTerminating(pod, 1);
      }
      if (!waiting.containsKey(pod.ref())) {
        fleet.remove(pod.ref());
      }
    }
    boolean changed = !leaving.isEmpty();
    for (int index = 0; index < tried.size(); index++) {
      Waiting each = tried.get(index);
      Workload present = (Workload) fleet.find(each.workload().ref()).fact();
      changed |= settle(each, landings.get(index), leaving.containsKey(present));
    }
    return changed;
  }

  /** Returns whether the pod stops. */
  private boolean evict(Pod pod, Decision eviction, @Nullable NoReplacement none) {
    if (none == null) {
      waiting.put(pod.ref(), new Waiting(pod, List.of(eviction.target())));
    } else if (none.kind() == NoReplacement.Kind.WAITS) {
      record(new Move(pod.ref(), eviction.target(), Landing.nowhere(1, none.reason()), false));
    } else {
      unreplaced.put(pod.ref(), none.reason());
      if (none.kind() == NoReplacement.Kind.KEEPS_RUNNING) {
        return false;
      }
    }
    boolean unasked = eviction.taint().effect() == Effect.NO_EXECUTE;
    Map<Ref, Long> running =
        starting.remove(pod.ref()) != null ? Map.of(eviction.target(), 1L) : readyOf(pod);
    running.forEach((node, count) -> ready.stop(pod.ref(), node, count, fleet.now(), unasked));
    return true;
  }

  private void evict(Binding binding, List<Decision> evictions, Duration grace) {
    Ref ref = binding.ref();
    Map<Ref, Long> running = readyOf(binding);
    List<Ref> clusters = evictions.stream().map(Decision::target).toList();
    for (Ref cluster : clusters) {
      OldCopy old =
          new OldCopy(cluster, running.getOrDefault(cluster, 0L), fleet.now().plus(grace));
      oldCopies.computeIfAbsent(ref, first -> new ArrayList<>()).add(old);
      long replicas = binding.state().replicas().getOrDefault(cluster, 0L);
      evictedReplicas.put(new DecisionKey(cluster, ref), Math.max(1, replicas));
    }
    Waiting earlier = waiting.get(ref);
    List<Ref> left = new ArrayList<>(earlier == null ? List.of() : earlier.left());
    left.addAll(clusters);
    waiting.put(ref, new Waiting(binding.withState(binding.state().leaving(clusters)), left));
  }

  /**
   * The evicted pods are still among the facts, so the barriers that rules state about them count.
   */
  private List<Landing> land(List<Waiting> tried, List<Pod> stopped, Departures departures) {
    List<Request> requests = tried.stream().map(each -> request(each.workload(), null)).toList();
    List<Request> bare =
        stopped.stream()
            .filter(pod -> pod.controller() == null && WorkloadIndex.isLivePod(pod))
            .map(pod -> request(pod, null))
            .toList();
    List<Request> all = Stream.concat(requests.stream(), bare.stream()).toList();
    try (PlacementTrial trial = fleet.scheduler().open(all)) {
      stopped.forEach(pod -> trial.vacate(pod, departures.lingering().contains(pod.ref())));
      List<Landing> landings = trial.land(requests);
      bare.stream()
          .filter(each -> !trial.fits(each))
          .forEach(each -> fitNowhere.add(each.workload()));
      caveats.addAll(trial.caveats());
      return landings;
    }
  }

  /** Returns whether it landed. */
  private boolean settle(Waiting each, Landing landing, boolean justEvicted) {
    Workload workload = each.workload();
    Ref ref = workload.ref();
    boolean landed = landing.pending() == 0;
    boolean evicted = !each.left().isEmpty();
    if (!evicted) {
      record(new Move(ref, null, landing, false));
    }
    for (Ref from : each.left()) {
      long count = evictedReplicas.getOrDefault(new DecisionKey(from, ref), 1L);
      Landing own = landed ? landing : Landing.nowhere(count, landing.message());
      record(new Move(ref, from, own, false));
    }
    if (landed) {
      waiting.remove(ref);
      atStart.putIfAbsent(ref, workload);
      // One that was Pending to begin with may be so for a reason that is not modelled, so nothing
      // relies on it.
      if (evicted) {
        start(workload, landing);
      }
    } else if (!justEvicted) {
      return false;
    }
    ManifestObject old = fleet.find(ref);
    if (workload instanceof Pod pod) {
      Ref node = landed ? landing.targets().firstKey() : null;
      boolean readyAtOnce = evicted && !playsStartUp;
      fleet.put(RescheduledWorkloads.pod(ref, old, pod, node, readyAtOnce, fleet.now()));
    } else {
      fleet.put(RescheduledWorkloads.binding(old, (Binding) workload, landed ? landing : null));
    }
    return landed;
  }

  private void start(Workload workload, Landing landing) {
    Ref ref = workload.ref();
    if (!(workload instanceof Binding binding)) {
      ready.start(ref, landing.targets().firstKey(), 1, fleet.now());
      if (playsStartUp) {
        starting.put(ref, ready.readyAt(fleet.now()));
      }
      return;
    }
    Map<Ref, Long> before = readyOf(binding);
    Map<Ref, Long> after = readyOf(RescheduledWorkloads.assigned(binding, landing));
    for (Map.Entry<Ref, Long> each : after.entrySet()) {
      long gained = each.getValue() - before.getOrDefault(each.getKey(), 0L);
      if (gained > 0) {
        ready.start(ref, each.getKey(), gained, fleet.now());
      }
    }
    for (Map.Entry<Ref, Long> each : before.entrySet()) {
      long lost = Math.max(0, each.getValue() - after.getOrDefault(each.getKey(), 0L));
      ready.stop(ref, each.getKey(), lost, fleet.now(), false);
    }
    endOldCopies(ref, ready.readyAt(fleet.now()));
  }

  private void endOldCopies(Ref binding, Instant replaced) {
    for (OldCopy old : requireNonNullElse(oldCopies.remove(binding), List.<OldCopy>of())) {
      ready.stop(
          binding, old.cluster(), old.replicas(), Times.earlier(old.ends(), replaced), false);
    }
  }

  void record(Move move) {
    moves.put(move.key(), move);
    if (!move.landing().targets().isEmpty()) {
      justLanded.add(move);
    }
  }

  /**
   * Marks the workloads that have just landed where they will be evicted, and returns those
   * evictions. Following them would never end.
   */
  List<DecisionKey> noticeLoops() {
    List<DecisionKey> loops = new ArrayList<>();
    for (Move move : justLanded) {
      Workload before = atStart.get(move.workload());
      Map<Ref, Long> was = before instanceof Binding it ? it.state().replicas() : Map.of();
      for (Ref target : move.landing().targets().keySet()) {
        Stream<Decision> there = fleet.decisionsOn(target, move.workload());
        Decision again =
            there.filter(each -> each.action() != Action.KEEP).findFirst().orElse(null);
        if (again != null && !was.containsKey(target)) {
          loops.add(again.key());
          playOneMoreTurn(move, again);
          Landing landing = move.landing().saying(loopMessage(target, again.taint()));
          moves.put(move.key(), new Move(move.workload(), move.from(), landing, true));
        }
      }
    }
    justLanded.clear();
    return loops;
  }

  private static String loopMessage(Ref target, Taint taint) {
    Taint closing = new Taint(taint.key(), taint.value(), Effect.NO_SCHEDULE);
    String cure = taint.effect() == Effect.NO_SCHEDULE ? "A cordon" : "Adding " + closing;
    return "lands on " + target + " and is evicted again, in a loop. " + cure + " ends that.";
  }

  /** A pod in a loop is not Ready for good, and others of its application may leave with it. */
  private void playOneMoreTurn(Move move, Decision again) {
    if (move.from() != null
        && atStart.get(move.workload()) instanceof Pod
        && (again.action() == Action.EVICT || again.advisory())) {
      Instant at = Times.later(fleet.now(), again.at());
      ready.stop(move.workload(), again.target(), 1, at, false);
      if (at.isAfter(ready.readyAt(fleet.now()))) {
        ready.start(move.workload(), again.target(), 1, at);
      }
    }
  }

  /** For the pods of a template that is scaled to zero. */
  void scaleAway(Pod pod) {
    atStart.putIfAbsent(pod.ref(), pod);
    readyOf(pod).forEach((node, count) -> ready.stop(pod.ref(), node, count, fleet.now(), false));
  }

  void finish() {
    List.copyOf(oldCopies.keySet()).forEach(binding -> endOldCopies(binding, Instant.MAX));
    lingering.forEach(pod -> fleet.scheduler().countAsTerminating(pod, -1));
  }
}
