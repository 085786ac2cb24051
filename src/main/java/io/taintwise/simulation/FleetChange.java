package io.taintwise.simulation;

import io.taintwise.manifest.Input;
import java.util.List;
import java.util.stream.Stream;

/**
 * What a plan supposes, beside other rules.
 *
 * @param objects added or changed ones, which the edits apply to as well
 */
public record FleetChange(Input objects, List<TargetEdit> edits) {
  /** Reads each flag's texts, or throws {@link IllegalArgumentException}. */
  public static List<TargetEdit> edits(
      List<String> taints, List<String> untaints, List<String> conditions) {
    return Stream.of(
            untaints.stream().map(text -> TargetEdit.parse(text, TargetEdit::untaint)),
            taints.stream().map(text -> TargetEdit.parse(text, TargetEdit::taint)),
            conditions.stream().map(text -> TargetEdit.parse(text, TargetEdit::condition)))
        .flatMap(each -> each)
        .toList();
  }

  public boolean isEmpty() {
    return objects.objects().isEmpty() && edits.isEmpty();
  }

  /** Makes the change at the simulation's present, and decides. */
  public void applyTo(Simulation fleet) {
    objects.objects().values().forEach(fleet::put);

    edits.forEach(edit -> fleet.edit(edit, fleet.now()));
    fleet.advanceTo(fleet.now());
  }
}
