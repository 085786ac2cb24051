package io.taintwise.analysis.resilience;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import io.taintwise.engine.Action;
import io.taintwise.engine.Decision;
import io.taintwise.engine.DecisionKey;
import io.taintwise.fact.derived.plan.PartOfApplication;
import io.taintwise.fact.object.Binding;
import io.taintwise.fact.object.Workload;
import io.taintwise.fact.value.Ref;
import io.taintwise.fact.value.Times;
import io.taintwise.report.Terminal;
import io.taintwise.simulation.Forecast;
import io.taintwise.simulation.Move;
import io.taintwise.simulation.Setback;
import io.taintwise.simulation.Simulation;
import io.taintwise.simulation.WorkloadIndex;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Says in a sentence what one failure does to an application. */
final class FailureExplainer {
  private static final int MOST_PLACES = 3;
  private static final int MOST_FATES = 3;

  private final Failure failure;
  private final Forecast forecast;
  private final Domains domains;
  private final WorkloadIndex index;
  private final Set<Ref> failed;
  private final Instant start;
  private final Simulation fleet;

  /** The fleet is as the forecast left it. */
  FailureExplainer(
      Simulation fleet,
      Failure failure,
      Forecast forecast,
      Domains domains,
      WorkloadIndex index,
      Set<Ref> downBefore,
      Instant start) {
    this.failure = failure;
    this.forecast = forecast;
    this.domains = domains;
    this.index = index;
    this.start = start;
    failed = failure.targets().stream().filter(each -> !downBefore.contains(each)).collect(toSet());
    this.fleet = fleet;
  }

  String of(Setback setback) {
    long hit = 0;
    long landed = 0;
    Instant lastEviction = start;
    SortedSet<String> places = new TreeSet<>();
    Map<String, Long> stuck = new TreeMap<>();
    for (PartOfApplication member : index.membersOf(setback.application())) {
      Ref workload = member.workload().ref();
      for (Map.Entry<Ref, Long> ready : WorkloadIndex.readyOf(member.workload()).entrySet()) {
        if (!failed.contains(ready.getKey())) {
          continue;
        }
        hit += ready.getValue();
        DecisionKey key = new DecisionKey(ready.getKey(), workload);
        Decision eviction = forecast.evictions().get(key);
        Move move = forecast.moves().get(new Move.Key(workload, key.target()));
        String obstacle = obstacle(key, eviction, move, member.workload());
        if (obstacle != null) {
          stuck.merge(obstacle, ready.getValue(), Long::sum);
        } else {
          landed += ready.getValue();
          lastEviction = Times.later(lastEviction, requireNonNull(eviction).at());
          requireNonNull(move)
              .landing()
              .targets()
              .keySet()
              .forEach(target -> places.add(placeOf(target)));
        }
      }
    }
    List<String> parts = new ArrayList<>(List.of(where(hit, setback)));
    if (landed > 0) {
      parts.add(
          subject(landed, hit)
              + " evicted "
              + after(lastEviction)
              + (landed == 1 ? " and lands " : " and land ")
              + preposition()
              + Terminal.some(places, MOST_PLACES));
    }
    long all = hit;
    stuck.entrySet().stream()
        .limit(MOST_FATES)
        .forEach(each -> parts.add(subject(each.getValue(), all) + " " + each.getKey()));
    if (setback.fewest() < setback.before() - hit) {
      parts.add("other replicas are evicted as well");
    }
    return String.join("; ", parts);
  }

  /** What follows "it is" or "they are"; null for a workload that lands. */
  private @Nullable String obstacle(
      DecisionKey key, @Nullable Decision eviction, @Nullable Move move, Workload workload) {
    if (eviction == null) {
      Decision stop =
          Stream.of(key, DecisionKey.of(key.target()))
              .flatMap(each -> fleet.state().decisionsIn(each).stream())
              .filter(each -> each.action() == Action.HOLD || each.action() == Action.KEEP)
              .findFirst()
              .orElse(null);
      return "never evicted: "
          + (stop != null
              ? stop.origin().reason() + " [" + stop.origin().rule() + "]"
              : "no NoExecute taint ends that, as "
                  + (workload instanceof Binding
                      ? "no ClusterTaintPolicy adds one, or the binding tolerates it"
                      : "the pod tolerates it for ever"));
    }
    String evicted = "evicted " + after(requireNonNull(eviction.at()));
    if (move == null) {
      return evicted
          + ", and not replaced: "
          + forecast.unreplaced().getOrDefault(workload.ref(), "that is past the time played");
    }
    if (move.loops() || move.landing().pending() > 0) {
      return evicted
          + (move.loops() ? ", and the replacement " : ", and not placed again: ")
          + StringUtils.stripEnd(move.landing().message(), ".");
    }
    return workload instanceof Binding binding
            && move.landing().targets().values().stream().mapToLong(Long::longValue).sum()
                < binding.state().total()
        ? evicted + ", and no further cluster is given the copy"
        : null;
  }

  private String where(long hit, Setback setback) {
    long before = setback.before();
    return (before == 1 && hit == 1
            ? "its only Ready replica is "
            : hit == before
                ? "all " + hit + " replicas are "
                : hit + " of " + before + (hit == 1 ? " replicas is " : " replicas are "))
        + preposition()
        + failure.name();
  }

  private static String subject(long count, long all) {
    return count == all
        ? (count == 1 ? "it is" : "they are")
        : count + (count == 1 ? " is" : " are");
  }

  private String preposition() {
    return Set.of("node", "cluster").contains(failure.by()) ? "on " : "in ";
  }

  private String placeOf(Ref target) {
    String value = domains.valueOf(failure.by(), target);
    return value == null ? target.toString() : failure.by() + " " + value;
  }

  /** In seconds, as a toleration has it. */
  private String after(Instant time) {
    return time.isAfter(start)
        ? "after " + Duration.between(start, time).toSeconds() + "s"
        : "at once";
  }
}
