package io.taintwise.simulation;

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
import io.taintwise.fact.object.Binding;
import io.taintwise.fact.object.Pod;
import io.taintwise.fact.object.Workload;
import io.taintwise.fact.outcome.Warning;
import io.taintwise.fact.scheduling.BindingToPlace;
import io.taintwise.fact.scheduling.Leaving;
import io.taintwise.fact.scheduling.NoReplacement;
import io.taintwise.fact.scheduling.PodToPlace;
import io.taintwise.fact.scheduling.Purpose;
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
  /** A workload that needs a place. It has no evictions if it had none to begin with. */
  private record Waiting(Workload workload, List<Decision> evictions) {}

  /** A binding's old copy, which runs until its replacement is Ready or its time is up. */
  private record OldCopy(Decision eviction, long replicas, Instant ends) {}

  private final Simulation fleet;
  private final ReadyLog ready;
  private final Map<Ref, Waiting> waiting = new TreeMap<>();
  private final Map<Ref, List<OldCopy>> oldCopies = new HashMap<>();
  private final Map<DecisionKey, Long> evictedReplicas = new HashMap<>();
  private final Map<Move.Key, Move> moves = new LinkedHashMap<>();
  private final Map<Ref, Workload> atStart = new HashMap<>();
  private final Map<Ref, String> unreplaced = new TreeMap<>();
  private final Set<Ref> fitNowhere = new HashSet<>();
  private final Set<Warning> caveats = new TreeSet<>();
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

  Map<Move.Key, Move> moves() {
    return moves;
  }

  /** Each workload that was changed, as it was when the forecast began. */
  Map<Ref, Workload> atStart() {
    return atStart;
  }

  /** The evicted pods that are not made again, with the reason. */
  Map<Ref, String> unreplaced() {
    return unreplaced;
  }

  /** Those of them that nobody could start anywhere by hand either. */
  Set<Ref> fitNowhere() {
    return fitNowhere;
  }

  Set<Warning> caveats() {
    return caveats;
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
    for (Ref ref :
        starting.entrySet().stream()
            .filter(each -> !each.getValue().isAfter(time))
            .map(Map.Entry::getKey)
            .toList()) {
      starting.remove(ref);
      ManifestObject object = fleet.state().objects().get(ref);
      if (object != null && object.fact() instanceof Pod pod && pod.node() != null) {
        fleet.put(
            RescheduledWorkloads.pod(
                object, pod, pod.node(), true, requireNonNull(pod.scheduledAt())));
      }
    }
  }

  /** Returns whether the fleet changed. */
  boolean carryOut(List<Decision> evictions) {
    if (evictions.isEmpty()
        && (waiting.isEmpty() || triedAt == fleet.scheduler().targetChanges())) {
      return false;
    }
    triedAt = fleet.scheduler().targetChanges();
    Map<Workload, List<Decision>> leaving = new LinkedHashMap<>();
    for (Decision each : evictions) {
      ManifestObject object = fleet.state().objects().get(each.subject());
      if (object != null && (object.fact() instanceof Pod || object.fact() instanceof Binding)) {
        leaving.computeIfAbsent((Workload) object.fact(), first -> new ArrayList<>(1)).add(each);
      }
    }
    Departures departures =
        fleet
            .scheduler()
            .departures(
                leaving.entrySet().stream()
                    .flatMap(
                        each ->
                            each.getValue().stream()
                                .map(one -> new Leaving(each.getKey(), one.target())))
                    .toList());
    List<Pod> stopped = new ArrayList<>();
    leaving.forEach(
        (workload, own) -> {
          atStart.putIfAbsent(workload.ref(), workload);
          if (workload instanceof Binding binding) {
            evict(binding, own, departures.grace().getOrDefault(binding.ref(), Duration.ZERO));
          } else if (evict(
              (Pod) workload, own.get(0), departures.unreplaced().get(workload.ref()))) {
            stopped.add((Pod) workload);
          }
        });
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
      changed |= settle(each, landings.get(index), leaving.containsKey(atNow(each)));
    }
    return changed;
  }

  private Workload atNow(Waiting each) {
    return (Workload) requireNonNull(fleet.state().objects().get(each.workload().ref())).fact();
  }

  /** Returns whether the pod stops. */
  private boolean evict(Pod pod, Decision eviction, @Nullable NoReplacement none) {
    if (none == null) {
      waiting.put(pod.ref(), new Waiting(pod, List.of(eviction)));
    } else if (none.kind() == NoReplacement.Kind.WAITS) {
      record(new Move(pod.ref(), eviction.target(), Landing.nowhere(1, none.reason()), false));
    } else {
      unreplaced.put(pod.ref(), none.reason());
      if (none.kind() == NoReplacement.Kind.KEEPS_RUNNING) {
        return false;
      }
    }
    (starting.remove(pod.ref()) != null ? Map.of(eviction.target(), 1L) : ReadyChange.readyOf(pod))
        .forEach(
            (node, replicas) ->
                ready.stop(
                    pod.ref(),
                    node,
                    replicas,
                    fleet.now(),
                    eviction.taint().effect() == Effect.NO_EXECUTE));
    return true;
  }

  private void evict(Binding binding, List<Decision> evictions, Duration grace) {
    Map<Ref, Long> running = ReadyChange.readyOf(binding);
    for (Decision each : evictions) {
      oldCopies
          .computeIfAbsent(binding.ref(), first -> new ArrayList<>())
          .add(new OldCopy(each, running.getOrDefault(each.target(), 0L), fleet.now().plus(grace)));
      evictedReplicas.put(
          new DecisionKey(each.target(), binding.ref()),
          Math.max(1, binding.state().replicas().getOrDefault(each.target(), 0L)));
    }
    Waiting earlier = waiting.get(binding.ref());
    waiting.put(
        binding.ref(),
        new Waiting(
            binding.withState(
                binding.state().leaving(evictions.stream().map(Decision::target).toList())),
            Stream.concat(
                    earlier == null ? Stream.empty() : earlier.evictions().stream(),
                    evictions.stream())
                .toList()));
  }

  /**
   * The evicted pods are still among the facts, so the barriers that rules state about them count.
   */
  private List<Landing> land(List<Waiting> tried, List<Pod> stopped, Departures departures) {
    List<Request> requests =
        tried.stream()
            .map(Waiting::workload)
            .map(
                each ->
                    Request.of(
                        each.ref(),
                        each instanceof Pod pod
                            ? PodToPlace.of(pod, null, Purpose.SCHEDULING)
                            : BindingToPlace.of((Binding) each, List.of(), Purpose.SCHEDULING)))
            .toList();
    List<Request> bare =
        stopped.stream()
            .filter(pod -> pod.controller() == null && !pod.finished() && !pod.terminating())
            .map(pod -> Request.of(pod.ref(), PodToPlace.of(pod, null, Purpose.SCHEDULING)))
            .toList();
    try (PlacementTrial trial =
        fleet.scheduler().open(Stream.concat(requests.stream(), bare.stream()).toList())) {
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
    if (each.evictions().isEmpty()) {
      record(new Move(ref, null, landing, false));
    }
    for (Decision eviction : each.evictions()) {
      record(
          new Move(
              ref,
              eviction.target(),
              landed
                  ? landing
                  : Landing.nowhere(
                      evictedReplicas.getOrDefault(new DecisionKey(eviction.target(), ref), 1L),
                      landing.message()),
              false));
    }
    if (landed) {
      waiting.remove(ref);
      atStart.putIfAbsent(ref, workload);
      // One that was Pending to begin with may be so for a reason that is not modelled, so nothing
      // relies on it.
      if (!each.evictions().isEmpty()) {
        start(workload, landing);
      }
    }
    if (landed || justEvicted) {
      ManifestObject object = requireNonNull(fleet.state().objects().get(ref));
      fleet.put(
          workload instanceof Pod pod
              ? RescheduledWorkloads.pod(
                  object,
                  pod,
                  landed ? landing.targets().firstKey() : null,
                  !each.evictions().isEmpty() && !playsStartUp,
                  fleet.now())
              : RescheduledWorkloads.binding(object, (Binding) workload, landed ? landing : null));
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
    Map<Ref, Long> before = ReadyChange.readyOf(binding);
    Map<Ref, Long> after = ReadyChange.readyOf(RescheduledWorkloads.assigned(binding, landing));
    after.forEach(
        (cluster, replicas) -> {
          if (replicas > before.getOrDefault(cluster, 0L)) {
            ready.start(ref, cluster, replicas - before.getOrDefault(cluster, 0L), fleet.now());
          }
        });
    before.forEach(
        (cluster, replicas) ->
            ready.stop(
                ref,
                cluster,
                Math.max(0, replicas - after.getOrDefault(cluster, 0L)),
                fleet.now(),
                false));
    endOldCopies(requireNonNullElse(oldCopies.remove(ref), List.of()), ready.readyAt(fleet.now()));
  }

  private void endOldCopies(List<OldCopy> copies, Instant replaced) {
    copies.forEach(
        copy ->
            ready.stop(
                copy.eviction().subject(),
                copy.eviction().target(),
                copy.replicas(),
                Times.earlier(copy.ends(), replaced),
                false));
  }

  private void record(Move move) {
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
      Map<Ref, Long> was =
          atStart.get(move.workload()) instanceof Binding binding
              ? binding.state().replicas()
              : Map.of();
      for (Ref target : move.landing().targets().keySet()) {
        DecisionKey key = new DecisionKey(target, move.workload());
        Decision again =
            fleet.state().decisionsIn(key).stream()
                .filter(each -> each.action() != Action.KEEP)
                .findFirst()
                .orElse(null);
        if (again != null && !was.containsKey(target)) {
          loops.add(key);
          playOneMoreTurn(move, again);
          Taint taint = again.taint();
          String cure =
              taint.effect() == Effect.NO_SCHEDULE
                  ? "A cordon"
                  : "Adding " + new Taint(taint.key(), taint.value(), Effect.NO_SCHEDULE);
          moves.put(
              move.key(),
              new Move(
                  move.workload(),
                  move.from(),
                  move.landing()
                      .saying(
                          "lands on "
                              + target
                              + " and is evicted again, in a loop. "
                              + cure
                              + " ends that."),
                  true));
        }
      }
    }
    justLanded.clear();
    return loops;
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
  void stop(Pod pod, Instant at) {
    atStart.putIfAbsent(pod.ref(), pod);
    ReadyChange.readyOf(pod)
        .forEach((node, replicas) -> ready.stop(pod.ref(), node, replicas, at, false));
  }

  void finish() {
    oldCopies.values().forEach(copies -> endOldCopies(copies, Instant.MAX));
    lingering.forEach(pod -> fleet.scheduler().countAsTerminating(pod, -1));
  }
}
