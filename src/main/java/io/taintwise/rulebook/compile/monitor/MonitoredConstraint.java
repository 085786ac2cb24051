package io.taintwise.rulebook.compile.monitor;

import io.taintwise.rulebook.RuleInfo;
import java.util.List;
import java.util.stream.Stream;
import org.drools.base.base.ValueResolver;
import org.drools.base.base.ValueType;
import org.drools.base.reteoo.BaseTuple;
import org.drools.base.rule.ContextEntry;
import org.drools.base.rule.accessor.TupleValueExtractor;
import org.drools.base.util.IndexedValueReader;
import org.drools.base.util.index.ConstraintTypeOperator;
import org.drools.modelcompiler.constraints.LambdaConstraint;
import org.drools.modelcompiler.constraints.LambdaConstraint.LambdaContextEntry;
import org.jspecify.annotations.Nullable;
import org.kie.api.runtime.rule.FactHandle;

/** A constraint that reports to the {@link RuleMonitor}, and never throws for one bad fact. */
// Rules are never serialized, and Drools' base class overrides a generic method with a raw one.
@SuppressWarnings({"serial", "unchecked"})
final class MonitoredConstraint extends LambdaConstraint {
  private final LambdaConstraint inner;
  private final RuleInfo rule;
  private final boolean nested;
  private final boolean computed;

  /**
   * A {@code nested} pattern's facts are no part of the rule's match. A {@code computed} pattern's
   * come from the match so far, which is therefore what a failure is about.
   */
  MonitoredConstraint(LambdaConstraint inner, RuleInfo rule, boolean nested, boolean computed) {
    super(inner.getEvaluator(), inner.getPredicateInformation());
    this.inner = inner;
    this.rule = rule;
    this.nested = nested;
    this.computed = computed;
    setType(computed ? ConstraintType.BETA : inner.getType());
  }

  @Override
  public boolean isAllowed(FactHandle fact, ValueResolver resolver) {
    RuleMonitor monitor = RuleMonitor.current();
    monitor.enter(rule);
    try {
      return getEvaluator().evaluate(fact, resolver);
    } catch (RuntimeException | StackOverflowError | AssertionError thrown) {
      monitor.doubt(rule, text(), thrown, fact);
      return true;
    }
  }

  @Override
  public boolean isAllowedCachedLeft(ContextEntry context, FactHandle fact) {
    LambdaContextEntry cached = (LambdaContextEntry) context;
    return joins(cached.getTuple(), fact, cached.getReteEvaluator());
  }

  @Override
  public boolean isAllowedCachedRight(BaseTuple match, ContextEntry context) {
    LambdaContextEntry cached = (LambdaContextEntry) context;
    return joins(match, cached.getHandle(), cached.getReteEvaluator());
  }

  private boolean joins(BaseTuple match, FactHandle fact, ValueResolver resolver) {
    RuleMonitor.current().enter(rule);
    try {
      return inner.getType() == ConstraintType.ALPHA
          ? getEvaluator().evaluate(fact, resolver)
          : getEvaluator().evaluate(fact, match, resolver);
    } catch (RuntimeException | StackOverflowError | AssertionError thrown) {
      List<FactHandle> before = RuleMonitor.handlesOf(match);
      List<FactHandle> all = Stream.concat(Stream.of(fact), before.stream()).toList();
      RuleMonitor.current()
          .fail(
              new RuleMonitor.Failure(
                  rule,
                  text(),
                  thrown,
                  RuleMonitor.factsOf(all),
                  RuleMonitor.factsOf(nested ? before : all)),
              all);
      return false;
    }
  }

  private String text() {
    return getPredicateInformation().getStringConstraint();
  }

  /** Only joins keep their index. Other indexes read a fact's fields where nothing can catch. */
  @Override
  public ConstraintTypeOperator getConstraintType() {
    return inner.getType() == ConstraintType.BETA && !computed
        ? super.getConstraintType()
        : ConstraintTypeOperator.UNKNOWN;
  }

  @Override
  public IndexedValueReader getFieldIndex() {
    return new IndexedValueReader(
        new Key(getLeftIndexExtractor(), this, true),
        new Key(getRightIndexExtractor(), this, false));
  }

  /** Reads one side of a join for Drools' index. */
  private record Key(TupleValueExtractor inner, MonitoredConstraint constraint, boolean ofMatch)
      implements TupleValueExtractor {
    @Override
    public @Nullable Object getValue(ValueResolver resolver, BaseTuple tuple) {
      try {
        return inner.getValue(resolver, tuple);
      } catch (RuntimeException | StackOverflowError | AssertionError thrown) {
        List<FactHandle> handles =
            ofMatch ? RuleMonitor.handlesOf(tuple) : List.of(tuple.getFactHandle());
        List<Object> facts = RuleMonitor.factsOf(handles);
        // Without its key, nothing tells which matches a nested fact would have counted for.
        RuleMonitor.current()
            .fail(
                new RuleMonitor.Failure(
                    constraint.rule,
                    constraint.text(),
                    thrown,
                    facts,
                    constraint.nested && !ofMatch ? List.of() : facts),
                handles);
        return null;
      }
    }

    @Override
    public ValueType getValueType() {
      return inner.getValueType();
    }

    @Override
    public TupleValueExtractor clone() {
      return new Key(inner.clone(), constraint, ofMatch);
    }
  }

  @Override
  public MonitoredConstraint clone() {
    LambdaConstraint copy = inner.clone();
    copy.setType(inner.getType());
    return new MonitoredConstraint(copy, rule, nested, computed);
  }

  /** Rules share no constraint, so that a failure has one rule's name. */
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof MonitoredConstraint that
        && rule.name().equals(that.rule.name())
        && nested == that.nested
        && super.equals(other);
  }

  @Override
  public int hashCode() {
    return super.hashCode();
  }
}
