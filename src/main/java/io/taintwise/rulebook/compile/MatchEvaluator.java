package io.taintwise.rulebook.compile;

import static java.util.Objects.requireNonNull;

import io.taintwise.rulebook.compile.monitor.RuleMonitor;
import io.taintwise.rulebook.eval.Evaluator;
import java.time.Instant;
import org.drools.base.reteoo.BaseTuple;
import org.jspecify.annotations.Nullable;
import org.kie.api.runtime.rule.FactHandle;

/** Works out a rule's values from one of Drools' tuples, whose indexes are the rule's slots. */
final class MatchEvaluator extends Evaluator {
  private final @Nullable BaseTuple match;
  private final @Nullable FactHandle next;
  private final @Nullable RuleMonitor monitor;

  /** {@code next} is the fact that is being joined to the match. A shipped rule has no monitor. */
  MatchEvaluator(
      @Nullable BaseTuple match, @Nullable FactHandle next, @Nullable RuleMonitor monitor) {
    super(next == null ? null : FromItem.unwrapped(next.getObject()));
    this.match = match;
    this.next = next;
    this.monitor = monitor;
  }

  @Override
  protected Object factAt(int slot) {
    BaseTuple tuple = requireNonNull(match);
    return FromItem.unwrapped(
        (slot > tuple.getIndex() ? requireNonNull(next) : tuple.getTuple(slot).getFactHandle())
            .getObject());
  }

  @Override
  protected void changesAt(Instant time) {
    if (monitor != null) {
      monitor.changesAt(time);
    }
  }

  @Override
  protected void beforeCall() {
    if (monitor != null) {
      monitor.throwIfStopped();
    }
  }
}
