package io.taintwise.simulation;

import static java.util.Objects.requireNonNull;

import io.taintwise.engine.DecisionKey;
import io.taintwise.engine.placement.Departures;
import io.taintwise.engine.placement.Landing;
import io.taintwise.engine.placement.PlacementTrial;
import io.taintwise.engine.placement.Request;
import io.taintwise.engine.placement.Verdict;
import io.taintwise.fact.derived.placement.Planned;
import io.taintwise.fact.derived.plan.PartOfApplication;
import io.taintwise.fact.object.Binding;
import io.taintwise.fact.object.Pod;
import io.taintwise.fact.object.PriorityClass;
import io.taintwise.fact.object.Template;
import io.taintwise.fact.object.Workload;
import io.taintwise.fact.outcome.Warning;
import io.taintwise.fact.outcome.WarningCode;
import io.taintwise.fact.scheduling.BindingToPlace;
import io.taintwise.fact.scheduling.Leaving;
import io.taintwise.fact.scheduling.PodToPlace;
import io.taintwise.fact.scheduling.Purpose;
import io.taintwise.fact.value.BindingState;
import io.taintwise.fact.value.PodTemplate;
import io.taintwise.fact.value.Ref;
import io.taintwise.fact.value.TolerationList;
import io.taintwise.problem.Problem;
import io.taintwise.problem.Refusal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * Where one workload would land if it were placed now.
 *
 * @param verdict for its first replica
 * @param caveats what was not checked, and what else bears on the answer
 */
public record WorkloadLanding(
    Ref workload, Verdict verdict, Landing landing, List<Warning> caveats) {
  /** As many as a Kubernetes cluster may have pods. */
  private static final int MOST_REPLICAS = 150_000;

  /** A running pod is answered as if it were evicted and made again. */
  public static WorkloadLanding of(Simulation fleet, Workload workload) {
    return all(fleet, List.of(workload)).get(0);
  }

  /** Each takes its room before the next. */
  static List<WorkloadLanding> all(Simulation fleet, List<? extends Workload> workloads) {
    List<Replicas> wanted = workloads.stream().map(each -> replicasOf(fleet, each)).toList();
    List<WorkloadLanding> answers = new ArrayList<>();
    try (PlacementTrial trial =
        fleet
            .scheduler()
            .open(wanted.stream().flatMap(each -> each.requests().stream()).toList())) {
      wanted.forEach(each -> answers.add(land(trial, each)));
    }
    return answers;
  }

  /**
   * What placing a workload takes.
   *
   * @param requests one at least, also where {@code count} is 0
   * @param replaced the pods that these take the place of
   */
  private record Replicas(
      Workload workload,
      List<Request> requests,
      int count,
      List<Pod> replaced,
      List<Warning> caveats) {}

  private static WorkloadLanding land(PlacementTrial trial, Replicas wanted) {
    Ref ref = wanted.workload().ref();
    Request first = wanted.requests().get(0);
    List<Warning> caveats = new ArrayList<>(wanted.caveats());
    boolean crowded =
        ref.kind().equals("Deployment")
            && wanted.count() > 0
            && !wanted.replaced().isEmpty()
            && !trial.fits(first);
    wanted.replaced().forEach(pod -> trial.vacate(pod, false));
    Verdict verdict = trial.verdict(first);
    if (crowded && !verdict.feasible().isEmpty()) {
      caveats.add(
          WarningCode.ROLLOUT_STALLS.about(
              ref,
              "spec.strategy",
              "a new pod fits only once an old one has gone, so a rollout stalls unless maxUnavailable is 1 or more"));
    }
    Landing landing =
        trial
            .landOnEveryNode(first)
            .orElseGet(
                () -> sum(trial.land(wanted.requests().subList(0, wanted.count())), verdict));
    caveats.addAll(trial.caveats());
    return new WorkloadLanding(
        ref, verdict, landing, caveats.stream().distinct().sorted().toList());
  }

  private static Landing sum(List<Landing> landings, Verdict first) {
    SortedMap<Ref, Long> targets = new TreeMap<>();
    landings.forEach(
        each ->
            each.targets()
                .forEach((target, replicas) -> targets.merge(target, replicas, Long::sum)));
    long pending = landings.stream().mapToLong(Landing::pending).sum();
    String message =
        landings.stream()
            .filter(each -> each.pending() > 0)
            .map(Landing::message)
            .findFirst()
            .orElse(first.message());
    return new Landing(
        targets,
        pending,
        pending > 0 && pending < landings.size()
            ? pending + " of " + landings.size() + " replicas stay Pending. " + message
            : message,
        "");
  }

  private static Replicas replicasOf(Simulation fleet, Workload workload) {
    Ref ref = workload.ref();
    if (workload instanceof Pod pod) {
      Ref node = pod.node();
      Departures departure =
          fleet.scheduler().departures(node == null ? List.of() : List.of(new Leaving(pod, node)));
      return new Replicas(
          pod,
          List.of(Request.of(ref, departure.replacement(pod, Purpose.SCHEDULING))),
          1,
          List.of(pod),
          Stream.ofNullable(departure.unreplaced().get(ref))
              .map(none -> WarningCode.NO_REPLACEMENT.about(ref, "", none.reason()))
              .toList());
    }
    if (workload instanceof Binding binding) {
      List<Ref> leaving =
          binding.state().replicas().keySet().stream()
              .filter(
                  cluster ->
                      fleet.state().decisionsIn(new DecisionKey(cluster, ref)).stream()
                          .anyMatch(each -> each.isDue(fleet.now())))
              .sorted()
              .toList();
      return new Replicas(
          binding,
          List.of(Request.of(ref, BindingToPlace.of(binding, leaving, Purpose.SCHEDULING))),
          1,
          List.of(),
          List.of());
    }
    Template template = (Template) workload;
    TolerationList tolerations =
        fleet.state().facts().all(Planned.class).stream()
            .filter(each -> each.template().equals(ref))
            .map(Planned::tolerations)
            .findFirst()
            .orElse(template.tolerations());
    PodTemplate pods = template.pods();
    if (pods == null) {
      return new Replicas(
          template,
          List.of(
              Request.of(
                  ref,
                  new BindingToPlace(
                      ref,
                      template.labels(),
                      tolerations,
                      requireNonNull(template.propagation()),
                      BindingState.NONE,
                      Purpose.SCHEDULING))),
          1,
          List.of(),
          List.of());
    }
    if (pods.replicas() > MOST_REPLICAS) {
      throw new Refusal(
          Refusal.Cause.TOO_LARGE,
          Problem.of("more than " + MOST_REPLICAS + " replicas cannot be placed")
              .about(ref.toString(), "spec.replicas"));
    }
    long priority =
        pods.priority() != null
            ? pods.priority()
            : fleet.state().facts().all(PriorityClass.class).stream()
                .filter(each -> each.name().equals(pods.needs().scheduling().priorityClass()))
                .mapToLong(PriorityClass::value)
                .findFirst()
                .orElse(0);
    List<Request> requests =
        LongStream.range(0, Math.max(1, pods.replicas()))
            .mapToObj(
                ordinal ->
                    pods.needs()
                        .withClaims(
                            pods.claimTemplates().stream()
                                .map(claim -> claim + "-" + ref.name() + "-" + ordinal)
                                .toList()))
            .map(
                needs ->
                    Request.of(
                        ref,
                        new PodToPlace(
                            ref.namespace(),
                            pods.labels(),
                            ref,
                            tolerations,
                            needs,
                            priority,
                            pods.node(),
                            true,
                            Purpose.SCHEDULING)))
            .toList();
    return new Replicas(template, requests, (int) pods.replicas(), podsOf(fleet, ref), List.of());
  }

  static List<Pod> podsOf(Simulation fleet, Ref template) {
    List<Pod> peers =
        fleet.state().facts().all(Pod.class).stream()
            .filter(pod -> pod.namespace().equals(template.namespace()))
            .toList();
    Map<Ref, PartOfApplication> parts = Applications.of(fleet, peers);
    return peers.stream()
        .filter(
            pod ->
                template.equals(pod.controllerRef())
                    || (parts.containsKey(pod.ref())
                        && requireNonNull(parts.get(pod.ref())).application().equals(template)))
        .toList();
  }
}
