package io.taintwise.analysis.why;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import io.taintwise.analysis.why.Explanation.Chain;
import io.taintwise.analysis.why.Explanation.Step;
import io.taintwise.engine.Decision;
import io.taintwise.engine.DecisionKey;
import io.taintwise.engine.Evaluation;
import io.taintwise.engine.FactReader;
import io.taintwise.engine.drools.RuleError;
import io.taintwise.engine.placement.Placement;
import io.taintwise.fact.derived.explain.Outlook;
import io.taintwise.fact.derived.explain.Question;
import io.taintwise.fact.derived.explain.RefusedBy;
import io.taintwise.fact.derived.placement.Block;
import io.taintwise.fact.derived.taints.Tainted;
import io.taintwise.fact.object.Binding;
import io.taintwise.fact.object.Condition;
import io.taintwise.fact.object.Labelled;
import io.taintwise.fact.object.Occupied;
import io.taintwise.fact.object.Pod;
import io.taintwise.fact.object.Target;
import io.taintwise.fact.object.Workload;
import io.taintwise.fact.outcome.Barrier;
import io.taintwise.fact.outcome.Finding;
import io.taintwise.fact.outcome.Remark;
import io.taintwise.fact.outcome.Warning;
import io.taintwise.fact.value.Ref;
import io.taintwise.fact.value.Taint;
import io.taintwise.manifest.ManifestObject;
import io.taintwise.problem.Refusal;
import io.taintwise.report.Terminal;
import io.taintwise.simulation.Simulation;
import io.taintwise.simulation.WorkloadLanding;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** Builds an {@link Explanation}. */
public final class Why {
  private static final int MOST_LISTED = 50;

  private static final int MOST_REFUSALS = 10;

  private Why() {}

  public static Explanation explain(Simulation fleet, Ref named) {
    Evaluation evaluation = fleet.state();
    ManifestObject object = fleet.find(named);
    Ref ref = object.ownRef();
    if (!(object.fact() instanceof Labelled subject
        && (subject instanceof Workload || subject instanceof Target))) {
      throw new Refusal(Refusal.Cause.INVALID, ref + " is neither a workload nor a target");
    }
    List<Ref> targets =
        subject instanceof Target
            ? List.of(ref)
            : object.facts(Occupied.class).stream()
                .map(Occupied::target)
                .distinct()
                .sorted()
                .toList();
    List<Chain<Decision>> decisions =
        new ArrayList<>(
            targets.stream()
                .flatMap(
                    target ->
                        evaluation
                            .decisionsIn(
                                new DecisionKey(target, subject instanceof Target ? null : ref))
                            .stream())
                .sorted()
                .map(
                    decision ->
                        new Chain<>(decision, StepTracer.steps(evaluation, decision.causes())))
                .toList());
    List<Decision> residents =
        subject instanceof Target
            ? evaluation
                .decisions()
                .filter(each -> each.workload() != null && each.target().equals(ref))
                .sorted()
                .toList()
            : List.of();
    residents.stream()
        .limit(MOST_LISTED)
        .forEach(decision -> decisions.add(new Chain<>(decision, List.of())));
    List<Chain<Tainted>> taints =
        targets.stream()
            .flatMap(target -> evaluation.facts().taints(target).stream())
            .map(each -> new Chain<>(each, StepTracer.steps(evaluation, List.of(each))))
            .toList();
    WorkloadLanding landing =
        subject instanceof Workload workload && needsPlace(workload)
            ? WorkloadLanding.of(fleet, workload)
            : null;
    List<Object> asked = new ArrayList<>(List.of(new Question(subject, targets)));
    if (landing != null) {
      asked.add(
          new Outlook(
              ref,
              landing.landing().targets(),
              landing.landing().pending(),
              landing.landing().message()));
      landing.verdict().refused().stream()
          .limit(MOST_REFUSALS)
          .forEach(
              each ->
                  asked.add(
                      new RefusedBy(
                          ref, Terminal.some(each.targets(), 3), each.rule(), each.reason())));
    }
    record Answers(List<Step> findings, List<Step> remarks, List<Warning> ruleErrors) {}
    Answers answers =
        fleet.supposing(
            asked,
            () ->
                new Answers(
                    said(evaluation, Finding.class, Finding::message),
                    said(evaluation, Remark.class, Remark::message),
                    evaluation.ruleErrors().stream()
                        .filter(error -> error.held().contains(ref) || error.about().contains(ref))
                        .map(RuleError::warning)
                        .toList()));
    return new Explanation(
        evaluation.now(),
        evaluation.rules().revision(),
        ref,
        subject.labels(),
        subject.annotations(),
        evaluation.facts().all(Condition.class).stream()
            .filter(each -> targets.contains(each.target()))
            .sorted(
                comparing(Condition::target)
                    .thenComparing(Condition::type)
                    .thenComparing(Condition::position))
            .toList(),
        decisions,
        Math.max(0, residents.size() - MOST_LISTED),
        taints,
        subject instanceof Workload workload ? blocked(evaluation, workload) : List.of(),
        answers.findings(),
        answers.remarks(),
        Stream.concat(
                Stream.concat(
                    warnings(evaluation, object, targets).stream(), answers.ruleErrors().stream()),
                landing == null ? Stream.empty() : landing.caveats().stream())
            .distinct()
            .sorted()
            .toList());
  }

  private static boolean needsPlace(Workload workload) {
    return workload instanceof Pod pod
        ? pod.node() == null && !pod.finished()
        : workload instanceof Binding binding
            && (binding.state().replicas().isEmpty() || !binding.state().evictedFrom().isEmpty());
  }

  private static List<Chain<Placement.Blocked>> blocked(Evaluation evaluation, Workload workload) {
    FactReader reader = evaluation.facts();
    List<Chain<Placement.Blocked>> chains = new ArrayList<>();
    for (Placement.Blocked blocked : reader.blocked(workload, evaluation::targets)) {
      Ref first = blocked.targets().get(0);
      Taint taint = blocked.taint();
      List<?> causes =
          chains.size() >= MOST_LISTED
              ? List.of()
              : taint == null
                  ? reader.all(Barrier.class).stream()
                      .filter(
                          each ->
                              each.target().equals(first)
                                  && each.reason().equals(blocked.reason())
                                  && (each.workload() == null
                                      || workload.ref().equals(each.workload())))
                      .toList()
                  : Stream.concat(
                          reader.taints(first).stream().filter(each -> each.taint().equals(taint)),
                          Stream.of(new Block(first.kind(), taint, blocked.reason())))
                      .toList();
      chains.add(new Chain<>(blocked, StepTracer.steps(evaluation, causes)));
    }
    return chains;
  }

  /** Remarks come in the order of their rules, so that a summary stands before its details. */
  private static <T> List<Step> said(
      Evaluation evaluation, Class<T> type, Function<T, String> message) {
    FactReader reader = evaluation.facts();
    return reader.all(type).stream()
        .map(
            each ->
                new Step(
                    requireNonNull(
                        evaluation.rules().rules().get(reader.supports(each).get(0).rule())),
                    message.apply(each),
                    List.of()))
        .sorted(
            comparing((Step step) -> type == Remark.class ? step.rule().start() : 0)
                .thenComparing(Step::concludes))
        .limit(MOST_LISTED)
        .toList();
  }

  /**
   * Those about the subject and its targets, and those by which the rules say that they could not
   * decide.
   */
  private static List<Warning> warnings(
      Evaluation evaluation, ManifestObject object, List<Ref> targets) {
    Set<String> about =
        Stream.concat(Stream.of(object.ref(), "", Ref.DESCHEDULER_POLICY), targets.stream())
            .map(Object::toString)
            .collect(toSet());
    return Stream.concat(
            Stream.concat(
                    Stream.of(object),
                    targets.stream().map(evaluation.objects()::get).filter(Objects::nonNull))
                .flatMap(each -> each.warnings().stream()),
            evaluation.facts().all(Warning.class).stream()
                .filter(each -> about.contains(each.object())))
        .distinct()
        .sorted()
        .toList();
  }
}
