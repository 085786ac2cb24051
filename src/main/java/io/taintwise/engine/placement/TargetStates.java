package io.taintwise.engine.placement;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;

import io.taintwise.engine.Result;
import io.taintwise.engine.WorkingMemory;
import io.taintwise.fact.derived.taints.Tainted;
import io.taintwise.fact.object.Target;
import io.taintwise.fact.value.Ref;
import io.taintwise.fact.value.Taint;
import io.taintwise.fact.value.TargetSet;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Every target with its taints, kept current with work in proportion to what changes. */
final class TargetStates {
  private final WorkingMemory working;
  private final Map<Ref, Integer> positions = new HashMap<>();
  private final Map<Taint, Set<Ref>> carriers = new HashMap<>();
  private final Map<Taint, TargetSet> carrierSets = new HashMap<>();
  private final Set<Ref> changed = new HashSet<>();
  private @Nullable List<Result.TargetState> all;

  TargetStates(WorkingMemory working) {
    this.working = working;
  }

  void touch(Ref target) {
    if (all != null) {
      changed.add(target);
    }
  }

  /** In order. A later change makes a new list. */
  List<Result.TargetState> all() {
    Predicate<Ref> cameOrWent =
        ref -> positions.containsKey(ref) != working.objects().containsKey(ref);
    if (all == null || changed.stream().anyMatch(cameOrWent)) {
      all = listed();
    } else if (!changed.isEmpty()) {
      List<Result.TargetState> next = new ArrayList<>(all);
      for (Ref ref : changed) {
        Integer position = positions.get(ref);
        if (position != null) {
          Target target = (Target) requireNonNull(working.factOf(ref));
          next.set(position, stateOf(target, next.get(position).taints()));
        }
      }
      all = Collections.unmodifiableList(next);
    }
    changed.clear();
    return all;
  }

  /** The targets that carried this taint when {@link #all} was last called. */
  TargetSet carrying(Taint taint) {
    Set<Ref> refs = carriers.get(taint);
    return refs == null
        ? new TargetSet("", Set.of())
        : carrierSets.computeIfAbsent(taint, first -> new TargetSet("", refs));
  }

  private List<Result.TargetState> listed() {
    positions.clear();
    carriers.clear();
    carrierSets.clear();
    List<Result.TargetState> states =
        working.session().facts(Target.class).stream()
            .sorted(comparing(Target::ref))
            .map(target -> stateOf(target, List.of()))
            .toList();
    for (int position = 0; position < states.size(); position++) {
      positions.put(states.get(position).target().ref(), position);
    }
    return states;
  }

  private Result.TargetState stateOf(Target target, List<Tainted> before) {
    List<Tainted> taints = working.standingTaints(target.ref());
    before.stream().filter(each -> !taints.contains(each)).forEach(each -> index(each, false));
    taints.stream().filter(each -> !before.contains(each)).forEach(each -> index(each, true));
    return new Result.TargetState(target, taints);
  }

  private void index(Tainted tainted, boolean present) {
    carrierSets.remove(tainted.taint());
    Set<Ref> targets = carriers.computeIfAbsent(tainted.taint(), first -> new HashSet<>());
    if (present) {
      targets.add(tainted.target());
    } else if (targets.remove(tainted.target()) && targets.isEmpty()) {
      carriers.remove(tainted.taint());
    }
  }
}
