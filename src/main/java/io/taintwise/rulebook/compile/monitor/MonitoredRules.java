package io.taintwise.rulebook.compile.monitor;

import io.taintwise.rulebook.RuleInfo;
import io.taintwise.rulebook.compile.monitor.PatternEnd.Scope;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import org.drools.base.base.ValueResolver;
import org.drools.base.definitions.rule.impl.RuleImpl;
import org.drools.base.reteoo.BaseTuple;
import org.drools.base.rule.Accumulate;
import org.drools.base.rule.Collect;
import org.drools.base.rule.Declaration;
import org.drools.base.rule.EvalCondition;
import org.drools.base.rule.From;
import org.drools.base.rule.GroupElement;
import org.drools.base.rule.Pattern;
import org.drools.base.rule.RuleConditionElement;
import org.drools.base.rule.accessor.DataProvider;
import org.drools.base.rule.accessor.EvalExpression;
import org.drools.base.rule.consequence.Consequence;
import org.drools.base.rule.consequence.ConsequenceContext;
import org.drools.modelcompiler.constraints.LambdaConstraint;
import org.kie.api.runtime.rule.FactHandle;

/**
 * Makes each part of a rule report to the {@link RuleMonitor}. An exception that reached Drools
 * would leave the session with lost matches, so it is caught where it is thrown.
 */
public final class MonitoredRules {
  private MonitoredRules() {}

  @SuppressWarnings("unchecked") // Drools declares the consequence as a raw type.
  public static void wrap(RuleImpl compiled, RuleInfo rule) {
    wrap(compiled.getLhs(), rule, Scope.MATCH, true);
    compiled.setConsequence(new MonitoredConsequence(compiled.getConsequence(), rule));
  }

  private static void wrap(
      RuleConditionElement condition, RuleInfo rule, Scope scope, boolean first) {
    if (condition instanceof GroupElement group) {
      boolean plain = group.isAnd() || group.isOr();
      for (int index = 0; index < group.getChildren().size(); index++) {
        wrap(
            group.getChildren().get(index),
            rule,
            plain ? scope : Scope.TEST,
            first && plain && (index == 0 || group.isOr()));
      }
    } else if (condition instanceof EvalCondition eval) {
      eval.setEvalExpression(new MonitoredEval(eval.getEvalExpression(), rule));
    } else if (condition instanceof Pattern pattern) {
      pattern
          .getConstraints()
          .replaceAll(
              each ->
                  each.getClass() == LambdaConstraint.class
                      ? new MonitoredConstraint(
                          (LambdaConstraint) each,
                          rule,
                          scope != Scope.MATCH,
                          pattern.getSource() != null && !first)
                      : each);
      if (pattern.getSource() instanceof From from) {
        from.wire(new MonitoredFrom(from.getDataProvider(), rule));
      } else if (pattern.getSource() instanceof Accumulate
          || pattern.getSource() instanceof Collect) {
        pattern
            .getSource()
            .getNestedElements()
            .forEach(each -> wrap(each, rule, Scope.COUNT, false));
        return;
      }
      if (!first && pattern.getXpathConstraint() == null) {
        pattern.addConstraint(new PatternEnd(rule, scope));
      }
    }
  }

  private record MonitoredConsequence(Consequence<ConsequenceContext> inner, RuleInfo rule)
      implements Consequence<ConsequenceContext> {
    @Override
    public String getName() {
      return inner.getName();
    }

    @Override
    public void evaluate(ConsequenceContext context, ValueResolver resolver) {
      RuleMonitor monitor = RuleMonitor.current();
      monitor.enter(rule);
      List<FactHandle> handles = RuleMonitor.handlesOf(context.getTuple());
      for (FactHandle handle : handles) {
        RuleMonitor.Failure doubt = monitor.doubtAbout(rule, handle);
        if (doubt != null) {
          fail(context, handles, doubt.where(), doubt.cause(), doubt.suspects());
          return;
        }
      }
      try {
        inner.evaluate(context, resolver);
      } catch (Exception | StackOverflowError | AssertionError thrown) {
        fail(context, handles, "then", thrown, RuleMonitor.factsOf(handles));
      }
    }

    private void fail(
        ConsequenceContext context,
        List<FactHandle> handles,
        String where,
        Throwable cause,
        List<Object> suspects) {
      // Drools withdraws the marker when the rule stops matching, which ends the failure.
      FactHandle marker = context.insertLogical(new FailedMatch());
      RuleMonitor.current()
          .fail(
              new RuleMonitor.Failure(rule, where, cause, suspects, RuleMonitor.factsOf(handles)),
              List.of(marker));
    }
  }

  private static final class FailedMatch {}

  private record MonitoredFrom(DataProvider inner, RuleInfo rule) implements DataProvider {
    @Override
    public Iterator<?> getResults(BaseTuple match, ValueResolver resolver, Object context) {
      RuleMonitor.current().enter(rule);
      try {
        return inner.getResults(match, resolver, context);
      } catch (RuntimeException | StackOverflowError | AssertionError thrown) {
        RuleMonitor.current().fail(rule, "from", thrown, match);
        return Collections.emptyIterator();
      }
    }

    @Override
    public Declaration[] getRequiredDeclarations() {
      return inner.getRequiredDeclarations();
    }

    @Override
    public Object createContext() {
      return inner.createContext();
    }

    @Override
    public DataProvider clone() {
      return new MonitoredFrom(inner.clone(), rule);
    }

    @Override
    public void replaceDeclaration(Declaration old, Declaration resolved) {
      inner.replaceDeclaration(old, resolved);
    }

    @Override
    public boolean isReactive() {
      return inner.isReactive();
    }
  }

  private record MonitoredEval(EvalExpression inner, RuleInfo rule) implements EvalExpression {
    @Override
    public boolean evaluate(
        BaseTuple match, Declaration[] required, ValueResolver resolver, Object context) {
      RuleMonitor.current().enter(rule);
      try {
        return inner.evaluate(match, required, resolver, context);
      } catch (Exception | StackOverflowError | AssertionError thrown) {
        RuleMonitor.current().fail(rule, "eval", thrown, match);
        return false;
      }
    }

    @Override
    public Object createContext() {
      return inner.createContext();
    }

    @Override
    public void replaceDeclaration(Declaration old, Declaration resolved) {
      inner.replaceDeclaration(old, resolved);
    }

    @Override
    public EvalExpression clone() {
      return new MonitoredEval(inner.clone(), rule);
    }
  }
}
