package io.taintwise.engine.taint;

import static java.util.Comparator.comparing;
import static java.util.Comparator.nullsFirst;
import static java.util.Objects.requireNonNullElse;

import io.taintwise.engine.Action;
import io.taintwise.engine.Decision;
import io.taintwise.engine.DecisionKey;
import io.taintwise.engine.Origin;
import io.taintwise.engine.WorkingMemory;
import io.taintwise.engine.memory.Memory;
import io.taintwise.engine.memory.Remembered;
import io.taintwise.engine.memory.Remembered.Edit;
import io.taintwise.engine.memory.Remembered.History;
import io.taintwise.fact.derived.guards.AdvisoryTaintHold;
import io.taintwise.fact.derived.taints.Tainted;
import io.taintwise.fact.object.GivenTaint;
import io.taintwise.fact.outcome.TaintHold;
import io.taintwise.fact.outcome.TaintWish;
import io.taintwise.fact.value.Ref;
import io.taintwise.fact.value.Taint;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads off how a target's standing taints differ from those that were submitted. */
public final class TaintDecisions {
  private final WorkingMemory working;
  private final Memory memory;

  public TaintDecisions(WorkingMemory working, Memory memory) {
    this.working = working;
    this.memory = memory;
  }

  public List<Decision> of(Ref target) {
    if (!working.objects().containsKey(target)) {
      return List.of();
    }
    List<Taint> submitted =
        working.submittedTaints(target).stream().map(GivenTaint::taint).toList();
    List<Taint> standing = working.standingTaints(target).stream().map(Tainted::taint).toList();
    List<Decision> decisions = new ArrayList<>();
    for (Taint taint : standing) {
      if (!submitted.contains(taint)) {
        add(
            decisions,
            Action.ADD_TAINT,
            target,
            taint,
            working.adding(target, taint),
            History::added);
      }
    }
    for (Taint taint : submitted) {
      if (!standing.contains(taint)) {
        add(
            decisions,
            Action.REMOVE_TAINT,
            target,
            taint,
            working.removing(target, taint.identity()),
            History::removed);
      }
    }
    List<TaintHold> holds = working.outcomes().of(DecisionKey.of(target), TaintHold.class);
    holds.sort(
        comparing(TaintHold::until, nullsFirst(Comparator.<Instant>reverseOrder()))
            .thenComparing(TaintHold::reason)
            .thenComparing(TaintHold::wish));
    Set<Taint> shown = new HashSet<>();
    for (TaintHold hold : holds) {
      TaintWish wish = hold.wish();
      Taint present =
          standing.stream()
              .filter(taint -> taint.identity().equals(wish.identity()))
              .findFirst()
              .orElse(null);
      // A hold on a wish that would change nothing is not worth a decision.
      if (wish.removes() == (present != null) && shown.add(wish.identity())) {
        decisions.add(
            new Decision(
                Action.HOLD,
                wish.removes() ? Action.REMOVE_TAINT : Action.ADD_TAINT,
                subjectOf(target, requireNonNullElse(present, wish.taint())),
                new Decision.Terms(null, hold.until(), null),
                new Decision.Grounds(
                    working.originOf(hold),
                    working
                        .outcomes()
                        .of(DecisionKey.of(target), AdvisoryTaintHold.class)
                        .contains(new AdvisoryTaintHold(hold)),
                    List.of(hold))));
      }
    }
    return decisions;
  }

  private void add(
      List<Decision> decisions,
      Action action,
      Ref target,
      Taint taint,
      @Nullable TaintWish wish,
      Function<History, @Nullable Edit> editOf) {
    Remembered.Taints remembered = memory.get(Remembered.Taints.class, target.toString());
    Edit edit =
        remembered == null
            ? null
            : remembered.taints().stream()
                .filter(each -> each.identity().equals(taint.identity()))
                .findFirst()
                .map(editOf)
                .orElse(null);
    Origin origin = edit != null ? edit.origin() : wish != null ? working.originOf(wish) : null;
    if (origin != null) {
      decisions.add(
          new Decision(
              action,
              null,
              subjectOf(target, taint),
              Decision.Terms.NONE,
              new Decision.Grounds(origin, false, wish == null ? List.of() : List.of(wish))));
    }
  }

  private Decision.Subject subjectOf(Ref target, Taint taint) {
    return new Decision.Subject(null, target, working.uidOf(target), taint);
  }
}
