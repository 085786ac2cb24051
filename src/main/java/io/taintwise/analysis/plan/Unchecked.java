package io.taintwise.analysis.plan;

import static java.util.stream.Collectors.toSet;

import io.taintwise.fact.object.Pod;
import io.taintwise.fact.object.Resource;
import io.taintwise.fact.object.Template;
import io.taintwise.fact.object.Workload;
import io.taintwise.fact.outcome.Warning;
import io.taintwise.fact.value.Ref;
import io.taintwise.manifest.ManifestObject;
import io.taintwise.manifest.kinds.Kinds;
import io.taintwise.simulation.FleetChange;
import io.taintwise.simulation.Simulation;
import io.taintwise.simulation.TargetEdit;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;

/** Says where a plan looks harmless only because it had nothing to check. */
final class Unchecked {
  private static final Pattern EDITED =
      Pattern.compile("spec\\.(taints|unschedulable)|status\\.conditions");

  private static final Pattern DEPLOYERS =
      Pattern.compile(
          "helm\\.toolkit\\.fluxcd\\.io/\\w+ HelmRelease|argoproj\\.io/\\w+ Application(Set)?");

  private Unchecked() {}

  static List<Warning> in(Simulation fleet, FleetChange change, FleetChange.Applied applied) {
    boolean hasPods =
        fleet.state().objects().values().stream().anyMatch(each -> each.fact() instanceof Pod);
    Set<Ref> submitted = applied.submitted().stream().map(Workload::ref).collect(toSet());
    List<Warning> warnings = new ArrayList<>(change.objects().warnings());
    for (ManifestObject object : change.objects().objects().values()) {
      Ref ref = object.ownRef();
      if (object.fact() instanceof Resource other
          && other.owners().isEmpty()
          && !other.texts("spec.template.spec.containers.name").isEmpty()) {
        warnings.add(
            Warning.about(
                ref, "kind", "the pods of this kind are not modelled, so they were not placed"));
      } else if (object.fact() instanceof Resource other
          && DEPLOYERS.matcher(other.apiVersion() + " " + other.kind()).matches()) {
        warnings.add(
            Warning.about(
                ref,
                "",
                "what it deploys was not placed; render it with its values, and give the result"));
      } else if (object.fact() instanceof Template && !submitted.contains(ref)) {
        warnings.add(
            Warning.about(ref, "", "is the same in today's input, so its pods were not placed"));
      } else if (object.fact() instanceof Template template
          && template.pods() != null
          && !hasPods) {
        warnings.add(
            Warning.about(ref, "", "was placed on empty nodes, since the input has no pods"));
      }
    }
    applied.submitted().stream()
        .filter(fleet::cameRunning)
        .findFirst()
        .ifPresent(
            first ->
                warnings.add(
                    Warning.about(
                        first.ref(),
                        "",
                        "already runs, but comes with the change; the loss of such workloads does not count as going down, so give them as today's fleet")));
    change.edits().stream()
        .map(TargetEdit::conditionType)
        .filter(Objects::nonNull)
        .distinct()
        .filter(type -> !isNamed(fleet, type))
        .forEach(
            type ->
                warnings.add(
                    Warning.aboutInput(
                        "no rule or policy names the condition "
                            + type
                            + ", so it may change nothing; is it spelt right?")));
    if (!change.edits().isEmpty()) {
      fleet.state().rules().paths().entries().stream()
          .filter(
              each ->
                  Kinds.statedAs("Target").contains(each.kind())
                      && EDITED.matcher(each.path()).lookingAt())
          .forEach(
              each ->
                  warnings.add(
                      Warning.aboutInput(
                          "a rule reads "
                              + each.path()
                              + " by path, where the change does not show; match GivenTaint, Condition or `unschedulable` instead")));
    }
    return warnings;
  }

  private static boolean isNamed(Simulation fleet, String type) {
    Pattern word = Pattern.compile("(?<![\\w./-])" + Pattern.quote(type) + "(?![\\w./-])");
    return fleet.state().rules().files().stream()
            .anyMatch(file -> file.text().contains('"' + type + '"'))
        || fleet.state().objects().values().stream()
            .filter(each -> each.isPolicy() || each.ref().kind().startsWith("NodeReadinessRule"))
            .anyMatch(each -> word.matcher(each.facts().toString()).find());
  }
}
