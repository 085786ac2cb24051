package io.taintwise.authoring.why;

import static java.util.Comparator.comparing;

import io.taintwise.authoring.why.Explanation.Step;
import io.taintwise.engine.Evaluation;
import io.taintwise.engine.Inquiry;
import io.taintwise.engine.Support;
import io.taintwise.fact.AcceptedWish;
import io.taintwise.fact.Applicant;
import io.taintwise.fact.Destination;
import io.taintwise.fact.Encounter;
import io.taintwise.fact.ListedToleration;
import io.taintwise.fact.Mover;
import io.taintwise.fact.Ongoing;
import io.taintwise.fact.Passing;
import io.taintwise.fact.Picked;
import io.taintwise.fact.Protectable;
import io.taintwise.fact.Quota;
import io.taintwise.fact.ReadyNode;
import io.taintwise.fact.Ref;
import io.taintwise.fact.Room;
import io.taintwise.fact.RunOptions;
import io.taintwise.fact.Settings;
import io.taintwise.fact.StandingWish;
import io.taintwise.fact.SurvivingWish;
import io.taintwise.fact.Taint;
import io.taintwise.fact.TaintAge;
import io.taintwise.fact.TaintInUse;
import io.taintwise.fact.Tolerated;
import io.taintwise.fact.Tolerates;
import io.taintwise.fact.Wished;
import io.taintwise.fact.Zone;
import io.taintwise.fact.ZoneMember;
import io.taintwise.rulebook.RuleInfo;
import io.taintwise.rulebook.RuleSet;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Follows facts back through the matches that support them. */
final class Tracer {
  /** Facts that stand for a whole fleet. Their supports lead to other workloads and targets. */
  private static final Set<Class<?>> SHARED =
      Set.of(
          TaintInUse.class,
          Encounter.class,
          Applicant.class,
          Zone.class,
          Mover.class,
          Tolerated.class,
          Destination.class,
          Room.class,
          Quota.class,
          Passing.class,
          Wished.class);

  /** Steps of bookkeeping, which are followed but not shown. */
  private static final Set<Class<?>> PLUMBING =
      Set.of(
          AcceptedWish.class,
          SurvivingWish.class,
          StandingWish.class,
          Protectable.class,
          ReadyNode.class,
          ZoneMember.class,
          Ongoing.class);

  /** Parts of other facts, or facts that every evaluation has. */
  private static final Set<Class<?>> SILENT =
      Set.of(RunOptions.class, Settings.class, ListedToleration.class, Taint.class, Ref.class);

  private static final int MOST_COLLECTED = 10;

  private final Inquiry inquiry;
  private final RuleSet rules;
  private final Set<Object> seen = new HashSet<>();
  private final List<Step> steps = new ArrayList<>();

  private Tracer(Evaluation evaluation) {
    inquiry = evaluation.inquiry();
    rules = evaluation.rules();
  }

  static List<Step> steps(Evaluation evaluation, List<?> outcomes) {
    Tracer tracer = new Tracer(evaluation);
    outcomes.forEach(tracer::trace);
    return tracer.steps;
  }

  /** True for a derived fact, and false for one that was given. */
  private boolean trace(Object fact) {
    if (isShared(fact)) {
      return true;
    }
    Support support = inquiry.supports(fact).stream().findFirst().orElse(null);
    if (support == null || !seen.add(fact)) {
      return support != null;
    }
    if (fact instanceof StandingWish standing && standing.wish().given()) {
      // The target already carries the taint, but what called for it is the better part of the
      // answer.
      inquiry.wishes(standing.target()).stream()
          .filter(
              wish -> wish.adds() && !wish.given() && wish.identity().equals(standing.identity()))
          .forEach(this::trace);
    }
    Set<String> given = new LinkedHashSet<>();
    List<Object> matched =
        new ArrayList<>(support.matched().stream().flatMap(Tracer::parts).toList());
    // Drools lists a match's facts last first.
    Collections.reverse(matched);
    // A taint is told before its age, and before the toleration that meets it.
    matched.sort(
        comparing(
            each ->
                each instanceof TaintAge || each instanceof Picked || each instanceof Tolerates));
    for (Object each : matched) {
      if (!trace(each)) {
        given.add(Wording.of(each));
      }
    }
    given.removeIf(Wording.of(fact)::contains);
    RuleInfo rule = rules.rules().get(support.rule());
    if (rule != null && !PLUMBING.contains(fact.getClass())) {
      steps.add(new Step(rule, Wording.of(fact), List.copyOf(given)));
    }
    return true;
  }

  static boolean isShared(Object fact) {
    return SHARED.contains(fact.getClass());
  }

  static Stream<Object> parts(@Nullable Object matched) {
    if (matched instanceof Object[] results) {
      return Stream.of(results).flatMap(Tracer::parts);
    }
    if (matched instanceof Collection<?> collected) {
      return collected.size() > MOST_COLLECTED
          ? Stream.empty()
          : collected.stream().flatMap(Tracer::parts).sorted(comparing(Object::toString));
    }
    boolean fact =
        matched != null
            && !SILENT.contains(matched.getClass())
            && !matched.getClass().getName().matches("(java|org\\.drools)\\..*");
    return fact ? Stream.of(matched) : Stream.empty();
  }
}
