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
import io.taintwise.manifest.kinds.NamedPaths;
import io.taintwise.simulation.FleetChange;
import io.taintwise.simulation.Simulation;
import io.taintwise.simulation.TargetEdit;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** Describes a plan's change to the rules, which say what it leaves unchecked. */
final class ChangeFacts {
  private ChangeFacts() {}

  static List<Object> of(Simulation fleet, FleetChange change, FleetChange.Applied applied) {
    Set<Ref> altered = applied.submitted().stream().map(Workload::ref).collect(toSet());
    Set<Object> facts = new LinkedHashSet<>();
    for (ManifestObject each : change.objects().objects().values()) {
      facts.add(new ChangedObject(each.ownRef(), each.fact(), altered.contains(each.ownRef())));
    }
    applied.submitted().stream()
        .filter(fleet::wasAddedAlreadyReady)
        .findFirst()
        .ifPresent(first -> facts.add(new BroughtRunning(first.ref())));
    for (TargetEdit edit : change.edits()) {
      String type = edit.conditionType();
      if (type != null) {
        facts.add(new EditedCondition(type, isNamed(fleet, type)));
      }
    }
    for (NamedPaths.Entry each : fleet.state().rules().paths().entries()) {
      if (!change.edits().isEmpty() && Kinds.kindsOfFactType("Target").contains(each.kind())) {
        facts.add(new TargetPath(each.path()));
      }
    }
    return List.copyOf(facts);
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
