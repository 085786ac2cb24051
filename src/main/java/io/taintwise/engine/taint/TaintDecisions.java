package io.taintwise.engine.taint;

import static java.util.Comparator.comparing;
import static java.util.Comparator.nullsFirst;
import static java.util.Objects.requireNonNullElse;

import io.taintwise.engine.Action;
import io.taintwise.engine.Decision;
import io.taintwise.engine.Origin;
import io.taintwise.engine.WorkingMemory;
import io.taintwise.engine.memory.Memory;
import io.taintwise.engine.memory.Remembered;
import io.taintwise.engine.memory.Remembered.Edit;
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
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Reads off how a target's standing taints differ from those that were submitted. */
public record TaintDecisions(WorkingMemory working, Memory memory) {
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
        edit(Action.ADD_TAINT, target, taint).ifPresent(decisions::add);
      }
    }
    for (Taint taint : submitted) {
      if (!standing.contains(taint)) {
        edit(Action.REMOVE_TAINT, target, taint).ifPresent(decisions::add);
      }
    }
    List<TaintHold> holds = working.outcomes().of(target, TaintHold.class);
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
        decisions.add(held(hold, subjectOf(target, requireNonNullElse(present, wish.taint()))));
      }
    }
    return decisions;
  }

  private Decision held(TaintHold hold, Decision.Subject about) {
    Action held = hold.wish().removes() ? Action.REMOVE_TAINT : Action.ADD_TAINT;
    List<AdvisoryTaintHold> overruled =
        working.outcomes().of(about.target(), AdvisoryTaintHold.class);
    boolean advisory = overruled.contains(new AdvisoryTaintHold(hold));
    Origin origin = working.originOf(hold);
    return new Decision(
        Action.HOLD, held, about, null, hold.until(), null, origin, advisory, List.of(hold));
  }

  /**
   * The origin that is remembered counts before that of today's wish. Empty if there is neither.
   */
  private Optional<Decision> edit(Action action, Ref target, Taint taint) {
    boolean adds = action == Action.ADD_TAINT;
    TaintWish wish =
        adds ? working.adding(target, taint) : working.removing(target, taint.identity());
    List<Object> causes = wish == null ? List.of() : List.of(wish);
    Decision.Subject about = subjectOf(target, taint);
    return Stream.ofNullable(memory.get(Remembered.Taints.class, target.toString()))
        .flatMap(remembered -> remembered.taints().stream())
        .filter(each -> each.identity().equals(taint.identity()))
        .findFirst()
        .map(each -> adds ? each.added() : each.removed())
        .map(Edit::origin)
        .or(() -> Optional.ofNullable(wish).map(working::originOf))
        .map(origin -> new Decision(action, null, about, null, null, null, origin, false, causes));
  }

  private Decision.Subject subjectOf(Ref target, Taint taint) {
    return new Decision.Subject(null, target, working.uidOf(target), taint);
  }
}
