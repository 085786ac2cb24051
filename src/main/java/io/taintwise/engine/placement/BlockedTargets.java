package io.taintwise.engine.placement;

import static java.util.Comparator.comparing;
import static java.util.Comparator.nullsLast;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import io.taintwise.engine.Result;
import io.taintwise.engine.WorkingMemory;
import io.taintwise.engine.drools.RuleSession;
import io.taintwise.engine.placement.Placement.Blocked;
import io.taintwise.fact.derived.placement.Admission;
import io.taintwise.fact.derived.placement.Block;
import io.taintwise.fact.derived.placement.Planned;
import io.taintwise.fact.derived.placement.Tolerated;
import io.taintwise.fact.object.Pod;
import io.taintwise.fact.object.Workload;
import io.taintwise.fact.outcome.Barrier;
import io.taintwise.fact.value.Ref;
import io.taintwise.fact.value.Taint;
import io.taintwise.fact.value.TolerationList;
import io.taintwise.manifest.ManifestObject;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Spells out, target by target, what the rules said once for each taint and each list of
 * tolerations.
 */
public final class BlockedTargets {
  /** Why a target may be blocked. */
  private record Obstacle(@Nullable Taint taint, String rule, String reason) {}

  private record Obstacles(Ref target, List<Obstacle> inOrder) {}

  /**
   * All that determines which targets a workload is blocked from. Workloads for which it is equal
   * share one answer.
   */
  record Position(
      String targetKind, Set<Taint> tolerated, Set<Ref> admitted, Set<Barrier> barriers) {}

  private static final Comparator<Blocked> ORDER =
      comparing(Blocked::taint, nullsLast(Comparator.<Taint>naturalOrder()))
          .thenComparing(Blocked::rule)
          .thenComparing(Blocked::reason);

  private final WorkingMemory working;
  private final List<Result.TargetState> targets;
  private final Map<String, Map<Taint, Obstacle>> blocks = new HashMap<>();
  private final Map<Ref, List<Barrier>> forAll = new HashMap<>();
  private final Map<Barrier, Obstacle> barrierObstacles = new HashMap<>();
  private final Map<Blocked, Blocked> shared = new HashMap<>();
  private @Nullable Map<String, List<Obstacles>> byKind;
  private final Map<TolerationList, Set<Taint>> tolerated = new HashMap<>();
  private final Map<Ref, Set<Ref>> admitted = new HashMap<>();
  private final Map<Ref, Set<Barrier>> barriers = new HashMap<>();

  public BlockedTargets(WorkingMemory working, List<Result.TargetState> targets) {
    this.working = working;
    this.targets = targets;
    RuleSession session = working.session();
    session
        .facts(Tolerated.class)
        .forEach(each -> tolerated.put(each.tolerations(), each.taints()));
    session
        .facts(Admission.class)
        .forEach(
            each ->
                admitted
                    .computeIfAbsent(each.workload(), first -> new HashSet<>())
                    .add(each.target()));
    for (Barrier barrier : session.facts(Barrier.class)) {
      barrierObstacles.put(
          barrier, new Obstacle(null, session.ruleBehind(barrier), barrier.reason()));
      Ref workload = barrier.workload();
      if (workload == null) {
        forAll.computeIfAbsent(barrier.target(), first -> new ArrayList<>()).add(barrier);
      } else {
        barriers.computeIfAbsent(workload, first -> new HashSet<>()).add(barrier);
      }
    }
    session.facts(Block.class).stream()
        .sorted(comparing(Block::reason))
        .forEach(
            block ->
                blocks
                    .computeIfAbsent(block.targetKind(), first -> new HashMap<>())
                    .putIfAbsent(
                        block.taint(),
                        new Obstacle(block.taint(), session.ruleBehind(block), block.reason())));
  }

  /** Made at first use, since landing a workload needs no reasons. */
  private Map<String, List<Obstacles>> byKind() {
    if (byKind != null) {
      return byKind;
    }
    byKind = new HashMap<>();
    Set<Ref> barred =
        barriers.values().stream().flatMap(Set::stream).map(Barrier::target).collect(toSet());
    for (Result.TargetState state : targets) {
      if (state.taints().isEmpty() && forAll.isEmpty() && barred.isEmpty()) {
        continue;
      }
      Ref target = state.target().ref();
      Map<Taint, Obstacle> blocking = blocks.getOrDefault(target.kind(), Map.of());
      List<Obstacle> inOrder =
          Stream.concat(
                  state.taints().stream()
                      .map(each -> blocking.get(each.taint()))
                      .filter(Objects::nonNull),
                  obstacles(forAll.getOrDefault(target, List.of()).stream()))
              .toList();
      if (!inOrder.isEmpty() || barred.contains(target)) {
        byKind
            .computeIfAbsent(target.kind(), first -> new ArrayList<>())
            .add(new Obstacles(target, inOrder));
      }
    }
    return byKind;
  }

  Position positionOf(Ref workload, TolerationList list) {
    return new Position(
        list.targetKind(),
        tolerated.getOrDefault(list, Set.of()),
        admitted.getOrDefault(workload, Set.of()),
        barriers.getOrDefault(workload, Set.of()));
  }

  /** The taints that block from this position, except on the targets that admit it. */
  Stream<Taint> blocking(Position position) {
    return blocks.getOrDefault(position.targetKind(), Map.of()).keySet().stream()
        .filter(taint -> !position.tolerated().contains(taint));
  }

  /** The targets that barriers close from this position. */
  List<Ref> barred(Position position) {
    return Stream.concat(
            forAll.keySet().stream(), position.barriers().stream().map(Barrier::target))
        .toList();
  }

  /**
   * The workloads that wait for a target, or may be given another, with the tolerations that count.
   */
  public Map<Ref, TolerationList> applicants() {
    Map<Ref, TolerationList> applicants = new LinkedHashMap<>();
    for (ManifestObject object : working.objects().values()) {
      if (object.fact() instanceof Workload workload
          && !(workload instanceof Pod pod && pod.node() != null)) {
        applicants.put(workload.ref(), workload.tolerations());
      }
    }
    working
        .session()
        .facts(Planned.class)
        .forEach(planned -> applicants.put(planned.template(), planned.tolerations()));
    return applicants;
  }

  /** As {@link #applicants}, for one workload. */
  public Map<Ref, TolerationList> applicant(Workload workload) {
    return workload instanceof Pod pod && pod.node() != null
        ? Map.of()
        : Map.of(
            workload.ref(),
            working.session().facts(Planned.class).stream()
                .filter(planned -> planned.template().equals(workload.ref()))
                .map(Planned::tolerations)
                .findFirst()
                .orElse(workload.tolerations()));
  }

  public List<Placement> of(Map<Ref, TolerationList> workloads) {
    Map<Position, List<Ref>> byPosition = new HashMap<>();
    workloads.forEach(
        (workload, list) ->
            byPosition
                .computeIfAbsent(positionOf(workload, list), first -> new ArrayList<>())
                .add(workload));
    Map<List<Blocked>, List<Ref>> byAnswer = new HashMap<>();
    byPosition.forEach(
        (position, refs) ->
            byAnswer.computeIfAbsent(answer(position), first -> new ArrayList<>()).addAll(refs));
    return byAnswer.entrySet().stream()
        .map(each -> new Placement(each.getValue().stream().sorted().toList(), each.getKey()))
        .sorted(comparing(placement -> placement.workloads().get(0)))
        .toList();
  }

  List<Blocked> answer(Position position) {
    Map<Obstacle, List<Ref>> targets = new LinkedHashMap<>();
    for (Obstacles each : byKind().getOrDefault(position.targetKind(), List.of())) {
      Obstacle first = firstObstacle(each, position);
      if (first != null) {
        targets.computeIfAbsent(first, obstacle -> new ArrayList<>(1)).add(each.target());
      }
    }
    return targets.entrySet().stream()
        .map(
            each ->
                new Blocked(
                    each.getKey().taint(),
                    each.getValue(),
                    each.getKey().rule(),
                    each.getKey().reason()))
        .map(blocked -> shared.computeIfAbsent(blocked, Function.identity()))
        .sorted(ORDER)
        .toList();
  }

  private @Nullable Obstacle firstObstacle(Obstacles on, Position position) {
    for (Obstacle obstacle : on.inOrder()) {
      Taint taint = obstacle.taint();
      if (taint == null
          || !(position.tolerated().contains(taint) || position.admitted().contains(on.target()))) {
        return obstacle;
      }
    }
    return position.barriers().isEmpty()
        ? null
        : obstacles(position.barriers().stream().filter(each -> each.target().equals(on.target())))
            .findFirst()
            .orElse(null);
  }

  private Stream<Obstacle> obstacles(Stream<Barrier> unsorted) {
    return unsorted
        .sorted(comparing(Barrier::reason))
        .map(barrier -> requireNonNull(barrierObstacles.get(barrier)));
  }
}
