package io.taintwise.analysis.where;

import io.taintwise.engine.placement.Landing;
import io.taintwise.engine.placement.Verdict;
import io.taintwise.fact.object.Workload;
import io.taintwise.fact.outcome.Warning;
import io.taintwise.fact.value.Ref;
import io.taintwise.manifest.ManifestObject;
import io.taintwise.problem.Refusal;
import io.taintwise.simulation.Simulation;
import io.taintwise.simulation.WorkloadLanding;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;

/**
 * Where one workload can land.
 *
 * @param warnings what was not checked, and what is wrong with the workload or the input as a whole
 */
public record Where(
    Instant now,
    String revision,
    Ref workload,
    Verdict verdict,
    Landing landing,
    List<Warning> warnings) {
  public Where withWarnings(List<Warning> more) {
    return new Where(
        now,
        revision,
        workload,
        verdict,
        landing,
        Stream.concat(more.stream(), warnings.stream()).sorted().toList());
  }

  public static Where of(Simulation fleet, Ref ref) {
    ManifestObject object = fleet.find(ref);
    if (!(object.fact() instanceof Workload workload)) {
      throw new Refusal(
          Refusal.Cause.INVALID,
          ref
              + " is not a workload; ask about a pod, a binding, or a template such as a Deployment");
    }
    WorkloadLanding answer = WorkloadLanding.of(fleet, workload);
    return new Where(
        fleet.now(),
        fleet.state().rules().revision(),
        ref,
        answer.verdict(),
        answer.landing(),
        Stream.of(
                answer.caveats(),
                object.warnings(),
                fleet.state().facts().all(Warning.class).stream()
                    .filter(each -> each.object().isEmpty() || each.object().equals(ref.toString()))
                    .toList())
            .flatMap(List::stream)
            .distinct()
            .sorted()
            .toList());
  }
}
