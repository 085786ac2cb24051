package io.taintwise.simulation;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import io.taintwise.engine.FactReader;
import io.taintwise.fact.derived.plan.LostApplication;
import io.taintwise.fact.derived.plan.PartOfApplication;
import io.taintwise.fact.derived.plan.ReadyReplicas;
import io.taintwise.fact.derived.plan.ShortApplication;
import io.taintwise.fact.object.Workload;
import io.taintwise.fact.value.Ref;
import io.taintwise.manifest.ManifestObject;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * Counts each application's Ready replicas through a forecast, and asks the rules how bad that is.
 */
final class Availability {
  private static final class Count {
    private final SortedMap<Ref, Long> before = new TreeMap<>();
    private final NavigableMap<Instant, Long> changes = new TreeMap<>();
  }

  private final Simulation fleet;
  private final WorkloadIndex workloads;
  private final Set<Ref> downBefore;
  private final Set<Ref> down;
  private final Instant start;
  private final Map<Ref, Count> counts = new HashMap<>();

  /** {@code replaced} has the workloads that the change altered, as they were before it. */
  Availability(
      Simulation fleet,
      Forecast.Start change,
      Instant start,
      Map<Ref, Optional<ManifestObject>> replaced,
      List<ReadyChange> changes) {
    this.fleet = fleet;
    this.start = start;
    workloads = change.workloads();
    downBefore = change.downBefore();
    down = fleet.downTargets();
    List<Ref> concerned =
        Stream.of(
                changes.stream().map(ReadyChange::workload),
                replaced.keySet().stream(),
                down.stream()
                    .filter(each -> !downBefore.contains(each))
                    .flatMap(each -> workloads.on(each).stream())
                    .map(Workload::ref))
            .flatMap(each -> each)
            .toList();
    workloads.lookUp(concerned);
    concerned.forEach(
        each ->
            counts.computeIfAbsent(
                workloads.applicationOf(each), first -> countOf(first, replaced)));
    for (ReadyChange each : changes) {
      if (workloads.partOf(each.workload()) != null && !down.contains(each.target())) {
        requireNonNull(counts.get(workloads.applicationOf(each.workload())))
            .changes
            .merge(each.at(), each.replicas(), Long::sum);
      }
    }
  }

  private Count countOf(Ref application, Map<Ref, Optional<ManifestObject>> replaced) {
    Count count = new Count();
    long ready = 0;
    for (PartOfApplication part : workloads.membersOf(application)) {
      Optional<ManifestObject> original = replaced.get(part.workload().ref());
      long before =
          original == null
              ? ready(part.workload(), downBefore)
              : original.map(each -> ready(each.fact(), downBefore)).orElse(0L);
      if (before > 0) {
        count.before.merge(part.controller(), before, Long::sum);
      }
      ready += ready(part.workload(), down);
    }
    count.changes.put(start, ready);
    return count;
  }

  private static long ready(Object workload, Set<Ref> down) {
    long ready = 0;
    for (Map.Entry<Ref, Long> each : ReadyChange.readyOf(workload).entrySet()) {
      ready += down.contains(each.getKey()) ? 0 : each.getValue();
    }
    return ready;
  }

  Map<Ref, Setback> setbacks() {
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
            facts.add(new ReadyReplicas(application, before, fewest, ready));
          }
        });
    return fleet.supposing(
        facts,
        () -> {
          FactReader said = fleet.state().facts();
          Set<Ref> lost =
              said.all(LostApplication.class).stream()
                  .map(LostApplication::application)
                  .collect(toSet());
          Set<Ref> fallShort =
              said.all(ShortApplication.class).stream()
                  .map(ShortApplication::application)
                  .collect(toSet());
          Map<Ref, Setback> setbacks = new HashMap<>();
          for (ReadyReplicas each : facts) {
            Ref application = each.application();
            Count count = requireNonNull(counts.get(application));
            setbacks.put(
                application,
                new Setback(
                    application,
                    count.before,
                    each.fewest(),
                    requireNonNull(worstAt.get(application)),
                    each.last(),
                    count.changes.descendingMap().entrySet().stream()
                        .filter(change -> change.getValue() != 0)
                        .map(Map.Entry::getKey)
                        .findFirst()
                        .orElse(start),
                    lost.contains(application),
                    fallShort.contains(application)));
          }
          return setbacks;
        });
  }
}
