package io.taintwise.analysis.resilience;

import static java.util.Comparator.naturalOrder;
import static java.util.stream.Collectors.groupingBy;

import io.taintwise.engine.FactReader;
import io.taintwise.fact.derived.plan.PartOfApplication;
import io.taintwise.fact.derived.resilience.AtRisk;
import io.taintwise.fact.derived.resilience.RiskListing;
import io.taintwise.fact.object.Binding;
import io.taintwise.fact.object.Pod;
import io.taintwise.fact.object.Workload;
import io.taintwise.fact.outcome.Warning;
import io.taintwise.fact.value.Ref;
import io.taintwise.problem.Refusal;
import io.taintwise.simulation.Simulation;
import io.taintwise.simulation.WorkloadIndex;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Says in which list of the resilience report the rules put each application's findings, or that
 * they are ignored.
 */
final class RiskListings {
  private final Map<Ref, List<RiskListing>> listings;
  private final List<Ref> applications;
  private final List<Warning> warnings = new ArrayList<>();

  RiskListings(Simulation fleet, WorkloadIndex index) {
    FactReader facts = fleet.state().facts();
    List<AtRisk> asked =
        index.applications().stream().sorted().map(each -> atRisk(each, index)).toList();
    listings =
        fleet.supposing(
            asked,
            () -> {
              warnings.addAll(fleet.state().warnings(List.of()));
              return facts.all(RiskListing.class).stream()
                  .collect(groupingBy(RiskListing::application));
            });
    applications = asked.stream().map(AtRisk::application).toList();
    if (asked.isEmpty()) {
      throw new Refusal(
          Refusal.Cause.INVALID,
          "there is no Pod and no binding, so every failure would look harmless");
    }
  }

  private static AtRisk atRisk(Ref application, WorkloadIndex index) {
    List<Workload> members =
        index.membersOf(application).stream().map(PartOfApplication::workload).toList();
    return new AtRisk(
        application, members, members.stream().mapToLong(RiskListings::replicasOf).sum());
  }

  private static long replicasOf(Workload workload) {
    if (workload instanceof Binding binding) {
      return Math.max(
          binding.needs().replicas(),
          binding.state().replicas().keySet().stream().mapToLong(binding::replicasOn).sum());
    }
    return workload instanceof Pod pod && !pod.finished() && !pod.terminating() ? 1 : 0;
  }

  /** Those that are not ignored altogether, in order. */
  List<Ref> applications() {
    return applications.stream()
        .filter(
            each ->
                !Stream.of(Resilience.Outcome.values())
                    .allMatch(
                        outcome -> of(each, outcome).equals(Optional.of(RiskListing.Kind.IGNORED))))
        .toList();
  }

  /** Empty for the main list. */
  Optional<RiskListing.Kind> of(Ref application, Resilience.Outcome outcome) {
    return listings.getOrDefault(application, List.of()).stream()
        .filter(each -> each.outcome().isEmpty() || each.outcome().equals(outcome.toString()))
        .map(RiskListing::kind)
        .min(naturalOrder());
  }

  /** All that the rules warn of, about annotations too. */
  List<Warning> warnings() {
    return warnings;
  }
}
