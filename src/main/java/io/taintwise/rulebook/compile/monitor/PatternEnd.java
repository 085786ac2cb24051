package io.taintwise.rulebook.compile.monitor;

import io.taintwise.rulebook.RuleInfo;
import java.util.List;
import org.drools.base.base.ValueResolver;
import org.drools.base.reteoo.BaseTuple;
import org.drools.base.rule.ContextEntry;
import org.drools.base.rule.Declaration;
import org.drools.base.rule.MutableTypeConstraint;
import org.drools.modelcompiler.constraints.LambdaConstraint.LambdaContextEntry;
import org.kie.api.runtime.rule.FactHandle;

/**
 * A last constraint on a pattern, which so sees every pair that the pattern joins. Drools has no
 * other hook there, and a join of all with all fills the heap before anything fires.
 */
// Rules are never serialized, and Drools' base class overrides a generic method with a raw one.
@SuppressWarnings({"serial", "unchecked"})
final class PatternEnd extends MutableTypeConstraint<ContextEntry> {
  /** What a pattern's facts are for. */
  enum Scope {
    /** They are part of the rule's match. */
    MATCH,
    /** Under {@code not} or {@code exists}. */
    TEST,
    /** Under {@code accumulate} or {@code collect}. */
    COUNT
  }

  private final RuleInfo rule;
  private final Scope scope;

  PatternEnd(RuleInfo rule, Scope scope) {
    this.rule = rule;
    this.scope = scope;
    setType(ConstraintType.BETA);
  }

  private boolean passes(BaseTuple match, FactHandle fact) {
    RuleMonitor monitor = RuleMonitor.current();
    monitor.enter(rule);
    if (scope != Scope.TEST) {
      monitor.countMatch(rule);
    }
    // The consequence never sees such a fact, so here is where its doubt must show.
    RuleMonitor.Failure doubt = scope == Scope.MATCH ? null : monitor.doubtAbout(rule, fact);
    if (doubt != null) {
      List<FactHandle> handles = RuleMonitor.handlesOf(match);
      List<Object> atStake = RuleMonitor.factsOf(handles);
      handles.add(fact);
      monitor.fail(
          new RuleMonitor.Failure(rule, doubt.where(), doubt.cause(), doubt.suspects(), atStake),
          handles);
    }
    return doubt == null;
  }

  @Override
  public boolean isAllowedCachedLeft(ContextEntry context, FactHandle fact) {
    return passes(((LambdaContextEntry) context).getTuple(), fact);
  }

  @Override
  public boolean isAllowedCachedRight(BaseTuple match, ContextEntry context) {
    return passes(match, ((LambdaContextEntry) context).getHandle());
  }

  @Override
  public boolean isAllowed(FactHandle fact, ValueResolver resolver) {
    return true;
  }

  @Override
  public ContextEntry createContext() {
    return new LambdaContextEntry();
  }

  @Override
  public Declaration[] getRequiredDeclarations() {
    return new Declaration[0];
  }

  @Override
  public void replaceDeclaration(Declaration old, Declaration resolved) {}

  @Override
  public boolean isTemporal() {
    return false;
  }

  @Override
  public PatternEnd clone() {
    return new PatternEnd(rule, scope);
  }
}
