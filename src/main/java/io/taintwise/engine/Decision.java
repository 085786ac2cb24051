package io.taintwise.engine;

import static java.util.Comparator.comparing;
import static java.util.Comparator.naturalOrder;
import static java.util.Comparator.nullsFirst;

import io.taintwise.fact.value.Ref;
import io.taintwise.fact.value.Taint;
import io.taintwise.manifest.syntax.Text;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One entry of a result's {@code decisions}.
 *
 * @param held for a Hold, the action that is held back
 * @param uid the workload's, or else the target's; empty when it has none
 * @param at the deadline of an Evict, or of a held one that has a deadline
 * @param advisory a stock controller would overrule this Hold or Keep
 * @param causes the facts behind it, from which an explanation starts
 */
public record Decision(
    Action action,
    @Nullable Action held,
    @Nullable Ref workload,
    Ref target,
    String uid,
    Taint taint,
    @Nullable Instant at,
    @Nullable Instant until,
    @Nullable String purgeMode,
    Origin origin,
    boolean advisory,
    List<Object> causes)
    implements Comparable<Decision> {
  private static final Comparator<Decision> ORDER =
      comparing(Decision::target)
          .thenComparing(Decision::workload, nullsFirst(naturalOrder()))
          .thenComparing(Decision::action)
          .thenComparing(Decision::taint)
          .thenComparing(Decision::held, nullsFirst(naturalOrder()));

  /** The same for as long as the same thing is decided, whatever its deadline, rule or reason. */
  public String id() {
    boolean onePerWorkload = workload != null && action != Action.KEEP;
    return Text.digest(
        action
            + "|"
            + held
            + "|"
            + workload
            + "|"
            + uid
            + "|"
            + target
            + "|"
            + (onePerWorkload ? "" : taint),
        16);
  }

  public DecisionKey key() {
    return new DecisionKey(target, workload);
  }

  public Decision dueAt(Instant time) {
    return new Decision(
        action, held, workload, target, uid, taint, time, until, purgeMode, origin, advisory,
        causes);
  }

  /** Something more happens by it: it evicts, it ends, or a stock controller overrules it. */
  public boolean mayLeadOn() {
    return action == Action.EVICT || at != null || until != null || advisory;
  }

  public boolean isDue(Instant now) {
    return action == Action.EVICT && at != null && !at.isAfter(now);
  }

  /** The workload, or the target for a decision about a taint. */
  public Ref subject() {
    return workload != null ? workload : target;
  }

  /** Whether a client would see no difference. */
  public boolean looksLike(Decision other) {
    return equals(
        new Decision(
            other.action,
            other.held,
            other.workload,
            other.target,
            other.uid,
            other.taint,
            other.at,
            other.until,
            other.purgeMode,
            other.origin,
            other.advisory,
            causes));
  }

  @Override
  public int compareTo(Decision other) {
    return ORDER.compare(this, other);
  }
}
