package io.taintwise.simulation;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import io.taintwise.fact.derived.plan.LostApplication;
import io.taintwise.fact.derived.plan.PartOfApplication;
import io.taintwise.fact.derived.plan.ReadyReplicas;
import io.taintwise.fact.object.Template;
import io.taintwise.fact.object.Workload;
import io.taintwise.fact.value.Ref;
import io.taintwise.manifest.ManifestObject;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * Counts each application's Ready replicas through a forecast, and asks the rules which are lost.
 */
final class Availability {
  private static final class Count {
    private final SortedMap<Ref, Long> before = new TreeMap<>();
    private final NavigableMap<Instant, Long> changes = new TreeMap<>();
  }

  private final Simulation fleet;
  private final Map<Ref, PartOfApplication> parts;
  private final Map<Ref, Count> counts = new HashMap<>();

  /** {@code atStart} has the workloads that the forecast changed, as the change left them. */
  Availability(
      Simulation fleet,
      Instant start,
      Map<Ref, Workload> atStart,
      List<ReadyChange> changes,
      Set<Ref> downBefore) {
    this.fleet = fleet;
    Set<Ref> down = fleet.downTargets();
    Map<Ref, Workload> workloads =
        concerned(
            atStart, down.stream().filter(each -> !downBefore.contains(each)).collect(toSet()));
    parts = Applications.of(fleet, workloads.values());
    parts.forEach(
        (ref, part) -> {
          Count count = counts.computeIfAbsent(part.application(), first -> new Count());
          Workload changed = requireNonNull(workloads.get(ref));
          Optional<ManifestObject> original = fleet.originals().get(ref);
          long before =
              original == null
                  ? ready(changed, downBefore)
                  : original.map(each -> ready(each.fact(), downBefore)).orElse(0L);
          if (before > 0) {
            count.before.merge(part.controller(), before, Long::sum);
          }
          count.changes.merge(start, ready(changed, down), Long::sum);
        });
    for (ReadyChange change : changes) {
      PartOfApplication part = parts.get(change.workload());
      if (part != null && !down.contains(change.target())) {
        requireNonNull(counts.get(part.application()))
            .changes
            .merge(change.at(), change.replicas(), Long::sum);
      }
    }
  }

  /**
   * The workloads of each namespace in which any was changed, or runs on a target that has gone
   * down.
   */
  private Map<Ref, Workload> concerned(Map<Ref, Workload> atStart, Set<Ref> failed) {
    Set<String> namespaces = new HashSet<>();
    fleet
        .originals()
        .forEach(
            (ref, original) -> {
              if (original.isPresent() && original.get().fact() instanceof Workload) {
                namespaces.add(ref.namespace());
              }
            });
    atStart.keySet().forEach(ref -> namespaces.add(ref.namespace()));
    List<Workload> all =
        namespaces.isEmpty() && failed.isEmpty()
            ? List.of()
            : fleet.state().facts().all(Workload.class);
    if (!failed.isEmpty()) {
      all.stream()
          .filter(each -> ReadyChange.readyOf(each).keySet().stream().anyMatch(failed::contains))
          .forEach(each -> namespaces.add(each.namespace()));
    }
    Map<Ref, Workload> workloads = new HashMap<>(atStart);
    all.stream()
        .filter(each -> !(each instanceof Template) && namespaces.contains(each.namespace()))
        .forEach(each -> workloads.putIfAbsent(each.ref(), each));
    return workloads;
  }

  private static long ready(Object workload, Set<Ref> down) {
    long ready = 0;
    for (Map.Entry<Ref, Long> each : ReadyChange.readyOf(workload).entrySet()) {
      ready += down.contains(each.getKey()) ? 0 : each.getValue();
    }
    return ready;
  }

  Ref applicationOf(Ref workload) {
    PartOfApplication part = parts.get(workload);
    return part == null ? workload : part.application();
  }

  Map<Ref, Outage> outages() {
    List<ReadyReplicas> facts = new ArrayList<>();
    Map<Ref, Instant> worstAt = new HashMap<>();
    counts.forEach(
        (application, count) -> {
          long before = count.before.values().stream().mapToLong(Long::longValue).sum();
          long fewest = before;
          long ready = 0;
          for (Map.Entry<Instant, Long> change : count.changes.entrySet()) {
            ready += change.getValue();
            if (ready < fewest) {
              fewest = ready;
              worstAt.put(application, change.getKey());
            }
          }
          if (fewest < before) {
            facts.add(new ReadyReplicas(application, before, fewest));
          }
        });
    return fleet.supposing(facts, () -> fleet.state().facts().all(LostApplication.class)).stream()
        .map(LostApplication::application)
        .filter(worstAt::containsKey)
        .collect(
            toMap(
                each -> each,
                each ->
                    new Outage(
                        each,
                        requireNonNull(worstAt.get(each)),
                        requireNonNull(counts.get(each)).before)));
  }
}
