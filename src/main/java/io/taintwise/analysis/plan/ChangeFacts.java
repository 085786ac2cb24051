package io.taintwise.analysis.plan;

import static java.util.stream.Collectors.toSet;

import io.taintwise.fact.derived.plan.BroughtRunning;
import io.taintwise.fact.derived.plan.ChangedObject;
import io.taintwise.fact.derived.plan.EditedCondition;
import io.taintwise.fact.derived.plan.TargetPath;
import io.taintwise.fact.object.Workload;
import io.taintwise.fact.value.Ref;
import io.taintwise.manifest.ManifestObject;
import io.taintwise.manifest.kinds.Kinds;
import io.taintwise.simulation.FleetChange;
import io.taintwise.simulation.Simulation;
import io.taintwise.simulation.TargetEdit;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Describes a plan's change to the rules, which say what it leaves unchecked. */
final class ChangeFacts {
  private ChangeFacts() {}

  static List<Object> of(Simulation fleet, FleetChange change, FleetChange.Applied applied) {
    Set<Ref> altered = applied.submitted().stream().map(Workload::ref).collect(toSet());
    return Stream.<Stream<?>>of(
            change.objects().objects().values().stream()
                .map(
                    each ->
                        new ChangedObject(
                            each.ownRef(), each.fact(), altered.contains(each.ownRef()))),
            applied.submitted().stream()
                .filter(fleet::wasAddedAlreadyReady)
                .limit(1)
                .map(first -> new BroughtRunning(first.ref())),
            change.edits().stream()
                .map(TargetEdit::conditionType)
                .filter(Objects::nonNull)
                .map(type -> new EditedCondition(type, isNamed(fleet, type))),
            fleet.state().rules().paths().entries().stream()
                .filter(
                    each ->
                        !change.edits().isEmpty()
                            && Kinds.kindsOfFactType("Target").contains(each.kind()))
                .map(each -> new TargetPath(each.path())))
        .<Object>flatMap(each -> each)
        .distinct()
        .toList();
  }

  private static boolean isNamed(Simulation fleet, String type) {
    Pattern word = Pattern.compile("(?<![\\w./-])" + Pattern.quote(type) + "(?![\\w./-])");
    return fleet.state().rules().files().stream()
            .anyMatch(file -> file.text().contains('"' + type + '"'))
        || fleet.state().objects().values().stream()
            .filter(ManifestObject::isPolicy)
            .anyMatch(each -> word.matcher(each.facts().toString()).find());
  }
}
