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
    List<Drain.Blocked> blocked = new ArrayList<>();
    for (DrainBlock each : facts.all(DrainBlock.class)) {
      List<Support> supports = facts.supports(requireNonNullElse(each.cause(), each));
      String rule = supports.isEmpty() ? "" : supports.get(0).rule();
      blocked.add(new Drain.Blocked(target, each.workload(), rule, each.reason(), each.cure()));
    }
    return blocked;
  }

  /** It passes some limit by itself. */
  boolean isSlow() {
    return !taken.passed().isEmpty();
  }

  /** A slow one's workloads, in groups that each keep to the limits; the rest go in the last. */
  List<List<ToDrain>> steps() {
    List<List<ToDrain>> steps = new ArrayList<>();
    List<WaveUsage> usages = new ArrayList<>();
    List<ToDrain> free = new ArrayList<>();
    for (ToDrain each : leaving) {
      List<DrainLimit> ownLimits = limits.getOrDefault(each.workload().ref(), List.of());
      if (ownLimits.stream().noneMatch(taken::passes)) {
        free.add(each);
        continue;
      }
      WaveUsage own = new WaveUsage();
      ownLimits.forEach(own::add);
      int step = 0;
      while (step < steps.size() && !usages.get(step).admits(own)) {
        step++;
      }
      if (step == steps.size()) {
        steps.add(new ArrayList<>());
        usages.add(new WaveUsage());
      }
      steps.get(step).add(each);
      usages.get(step).add(own);
    }
    if (!steps.isEmpty()) {
      steps.get(steps.size() - 1).addAll(free);
    }
    return steps;
  }
}
