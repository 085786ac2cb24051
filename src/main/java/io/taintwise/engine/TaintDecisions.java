package io.taintwise.engine;

import static java.util.Comparator.comparing;
import static java.util.Comparator.nullsFirst;
import static java.util.Objects.requireNonNullElse;

import io.taintwise.engine.Remembered.Edit;
import io.taintwise.engine.Remembered.History;
import io.taintwise.fact.GivenTaint;
import io.taintwise.fact.OverruledWish;
import io.taintwise.fact.Ref;
import io.taintwise.fact.Taint;
import io.taintwise.fact.TaintHold;
import io.taintwise.fact.TaintWish;
import io.taintwise.fact.Tainted;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads off how a target's standing taints differ from those that were submitted. */
final class TaintDecisions {
  private final Holdings held;
  private final Memory memory;

  TaintDecisions(Holdings held, Memory memory) {
    this.held = held;
    this.memory = memory;
  }

  List<Decision> of(Ref target) {
    if (!held.objects().containsKey(target)) {
      return List.of();
    }
    List<Taint> submitted = held.submittedTaints(target).stream().map(GivenTaint::taint).toList();
    List<Taint> standing = held.standingTaints(target).stream().map(Tainted::taint).toList();
    List<Decision> decisions = new ArrayList<>();
    for (Taint taint : standing) {
      if (!submitted.contains(taint)) {
        add(decisions, Action.ADD_TAINT, target, taint, held.adding(target, taint), History::added);
      }
    }
    for (Taint taint : submitted) {
      if (!standing.contains(taint)) {
        add(
            decisions,
            Action.REMOVE_TAINT,
            target,
            taint,
            held.removing(target, taint.identity()),
            History::removed);
      }
    }
    List<TaintHold> holds = held.outcomes().of(Slot.of(target), TaintHold.class);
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
                null,
                target,
                held.uidOf(target),
                requireNonNullElse(present, wish.taint()),
                null,
                hold.until(),
                null,
                held.originOf(hold),
                hold.by().equals("taintwise")
                    && held.outcomes()
                        .of(Slot.of(target), OverruledWish.class)
                        .contains(new OverruledWish(wish)),
                List.of(hold)));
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
    Origin origin = edit != null ? edit.origin() : wish != null ? held.originOf(wish) : null;
    if (origin != null) {
      decisions.add(
          new Decision(
              action,
              null,
              null,
              target,
              held.uidOf(target),
              taint,
              null,
              null,
              null,
              origin,
              false,
              wish == null ? List.of() : List.of(wish)));
    }
  }
}
