package io.taintwise.analysis.drain;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import io.taintwise.engine.FactReader;
import io.taintwise.engine.drools.Support;
import io.taintwise.fact.derived.drain.ComesBack;
import io.taintwise.fact.derived.drain.DrainBlock;
import io.taintwise.fact.derived.drain.DrainLimit;
import io.taintwise.fact.derived.drain.DrainLoss;
import io.taintwise.fact.derived.drain.DrainPause;
import io.taintwise.fact.derived.drain.Drained;
import io.taintwise.fact.derived.drain.ToDrain;
import io.taintwise.fact.value.Ref;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * What the rules say of draining one target, apart from where its workloads land.
 *
 * @param leaving in the order of their names
 * @param limits by workload
 * @param taken how many places the target takes under each limit
 * @param comeBack the bindings that return with their cluster
 * @param cordonEvicts some rule evicts pods for the cordon alone
 */
record DrainScreening(
    Ref target,
    List<ToDrain> leaving,
    Map<Ref, List<DrainLimit>> limits,
    WaveUsage taken,
    List<Drain.Blocked> blocked,
    List<DrainLoss> losses,
    List<DrainPause> pauses,
    Set<Ref> comeBack,
    boolean cordonEvicts) {

  /** Reads the facts while the rules see the target's {@link ToDrain}s. */
  static DrainScreening read(FactReader facts, Ref target, boolean cordonEvicts) {
    List<DrainLimit> limits = facts.all(DrainLimit.class);
    WaveUsage taken = new WaveUsage();
    limits.forEach(taken::add);
    return new DrainScreening(
        target,
        facts.all(Drained.class).stream()
            .map(Drained::drain)
            .distinct()
            .sorted(comparing(each -> each.workload().ref()))
            .toList(),
        limits.stream().collect(groupingBy(DrainLimit::workload)),
        taken,
        blocks(facts, target),
        facts.all(DrainLoss.class),
        facts.all(DrainPause.class),
        facts.all(ComesBack.class).stream().map(ComesBack::binding).collect(toSet()),
        cordonEvicts);
  }

  static List<Drain.Blocked> blocks(FactReader facts, Ref target) {
    return facts.all(DrainBlock.class).stream()
        .map(
            each ->
                new Drain.Blocked(
                    target,
                    each.workload(),
                    facts.supports(requireNonNullElse(each.cause(), each)).stream()
                        .map(Support::rule)
                        .findFirst()
                        .orElse(""),
                    each.reason(),
                    each.cure()))
        .toList();
  }

  /** It passes some limit by itself. */
  boolean isSlow() {
    return !taken.passed().isEmpty();
  }

  /** Its workloads, in groups that each keep to the limits. Those that pass none go in the last. */
  List<List<ToDrain>> steps() {
    Map<Boolean, List<ToDrain>> crowded =
        leaving.stream()
            .collect(
                Collectors.partitioningBy(each -> limitsOf(each).stream().anyMatch(taken::passes)));
    List<List<ToDrain>> steps = new ArrayList<>();
    List<WaveUsage> tallies = new ArrayList<>();
    for (ToDrain each : crowded.getOrDefault(true, List.of())) {
      WaveUsage own = new WaveUsage();
      limitsOf(each).forEach(own::add);
      int step =
          IntStream.range(0, steps.size())
              .filter(index -> tallies.get(index).admits(own))
              .findFirst()
              .orElse(steps.size());
      if (step == steps.size()) {
        steps.add(new ArrayList<>());
        tallies.add(new WaveUsage());
      }
      steps.get(step).add(each);
      tallies.get(step).add(own);
    }
    steps.get(steps.size() - 1).addAll(crowded.getOrDefault(false, List.of()));
    return steps;
  }

  private List<DrainLimit> limitsOf(ToDrain drain) {
    return limits.getOrDefault(drain.workload().ref(), List.of());
  }
}
