package io.taintwise.rulebook.compile.mutation;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import org.apache.commons.lang3.function.Failable;
import org.drools.base.base.ValueResolver;
import org.drools.base.definitions.rule.impl.RuleImpl;
import org.drools.base.reteoo.BaseTuple;
import org.drools.base.rule.Declaration;
import org.drools.base.rule.EvalCondition;
import org.drools.base.rule.GroupElement;
import org.drools.base.rule.Pattern;
import org.drools.base.rule.RuleConditionElement;
import org.drools.base.rule.accessor.EvalExpression;
import org.drools.base.rule.constraint.Constraint;
import org.drools.model.DSL;
import org.drools.model.Index;
import org.drools.model.SingleConstraint;
import org.drools.model.constraints.SingleConstraint1;
import org.drools.modelcompiler.constraints.ConstraintEvaluator;
import org.drools.modelcompiler.constraints.LambdaConstraint;
import org.jspecify.annotations.Nullable;
import org.kie.api.runtime.rule.FactHandle;

/**
 * For mutation testing: makes the constraints of compiled rules answer through a {@link Probe}. So
 * one build serves every mutant, where compiling each would take seconds.
 */
public final class MutableRules {
  private final Predicate<String> wanted;
  private final Set<Mutant.Site> sites = new LinkedHashSet<>();

  /** {@code wanted} picks the rules, by name. */
  public MutableRules(Predicate<String> wanted) {
    this.wanted = wanted;
  }

  /** Those of the rules that have been built so far. */
  public synchronized List<Mutant.Site> sites() {
    return List.copyOf(sites);
  }

  public synchronized void wrap(RuleImpl rule) {
    if (wanted.test(rule.getName())) {
      List<Mutant.Site> own = new ArrayList<>();
      wrap(
          rule.getLhs(),
          text -> {
            Mutant.Site site =
                new Mutant.Site(rule.getName(), own.size(), text.replace("Effect.", ""));
            own.add(site);
            return site;
          });
      sites.addAll(own);
    }
  }

  private static void wrap(RuleConditionElement condition, Function<String, Mutant.Site> next) {
    if (condition instanceof EvalCondition eval) {
      eval.setEvalExpression(new MutableEval(eval.getEvalExpression(), next.apply("eval")));
    } else if (condition instanceof Pattern pattern) {
      if (pattern.getSource() != null) {
        pattern.getSource().getNestedElements().forEach(each -> wrap(each, next));
      }
      pattern.getConstraints().replaceAll(each -> mutable(each, next));
    } else if (condition instanceof GroupElement group) {
      group.getChildren().forEach(each -> wrap(each, next));
    }
  }

  private static Constraint mutable(Constraint constraint, Function<String, Mutant.Site> next) {
    if (!(constraint instanceof LambdaConstraint lambda)
        || lambda.getPredicateInformation().getStringConstraint().isEmpty()) {
      return constraint;
    }
    Mutant.Site site = next.apply(lambda.getPredicateInformation().getStringConstraint());
    LambdaConstraint mutable =
        new LambdaConstraint(
            new MutableEvaluator(lambda.getEvaluator(), site), lambda.getPredicateInformation());
    mutable.setType(lambda.getType());
    return mutable;
  }

  private static final class MutableEvaluator extends ConstraintEvaluator {
    private static final SingleConstraint ALWAYS =
        new SingleConstraint1<>(DSL.declarationOf(Object.class), fact -> true);

    private final ConstraintEvaluator inner;
    private final Mutant.Site site;

    MutableEvaluator(ConstraintEvaluator inner, Mutant.Site site) {
      // The base class evaluates nothing, since every call is passed on.
      super(new Declaration[0], ALWAYS);
      this.inner = inner;
      this.site = site;
    }

    @Override
    public boolean evaluate(FactHandle fact, ValueResolver resolver) {
      return Probe.answer(site, () -> inner.evaluate(fact, resolver));
    }

    @Override
    public boolean evaluate(FactHandle fact, BaseTuple match, ValueResolver resolver) {
      return Probe.answer(site, () -> inner.evaluate(fact, match, resolver));
    }

    @Override
    public SingleConstraint getConstraint() {
      return inner.getConstraint();
    }

    /** An index would answer in the constraint's place. */
    @Override
    public @Nullable Index<?, ?> getIndex() {
      return null;
    }

    @Override
    public Declaration[] getRequiredDeclarations() {
      return inner.getRequiredDeclarations();
    }

    @Override
    public void replaceDeclaration(Declaration old, Declaration resolved) {
      inner.replaceDeclaration(old, resolved);
    }

    @Override
    public MutableEvaluator clone() {
      return new MutableEvaluator(inner.clone(), site);
    }

    /** Rules share no constraint, so that a mutant changes one rule. */
    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof MutableEvaluator that
          && site.equals(that.site)
          && inner.equals(that.inner);
    }

    @Override
    public int hashCode() {
      return site.hashCode();
    }
  }

  private record MutableEval(EvalExpression inner, Mutant.Site site) implements EvalExpression {
    @Override
    public boolean evaluate(
        BaseTuple match, Declaration[] required, ValueResolver resolver, Object context) {
      return Probe.answer(
          site,
          () -> Failable.getAsBoolean(() -> inner.evaluate(match, required, resolver, context)));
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
      return new MutableEval(inner.clone(), site);
    }
  }
}
