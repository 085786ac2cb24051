package io.taintwise.simulation;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import io.taintwise.engine.Action;
import io.taintwise.engine.DecisionKey;
import io.taintwise.fact.derived.plan.Undone;
import io.taintwise.fact.object.Workload;
import io.taintwise.fact.value.Ref;
import io.taintwise.manifest.Input;
import io.taintwise.manifest.ManifestObject;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The what-if change that a plan makes to a fleet, apart from any change of rules: objects to add
 * or replace, and edits to targets.
 *
 * @param objects added or changed ones, which the edits apply to as well
 */
public record FleetChange(Input objects, List<TargetEdit> edits) {
  public static final FleetChange NONE = new FleetChange(Input.EMPTY, List.of());

  /**
   * What making a change came to.
   *
   * @param removed the targets that it took away
   * @param submitted the workloads that it added or altered
   * @param undone its edits of taints that the rules reversed at once
   */
  public record Applied(Set<Ref> removed, List<Workload> submitted, List<Undone> undone) {}

  public boolean isEmpty() {
    return objects.objects().isEmpty() && edits.isEmpty();
  }

  /** Makes the change at the simulation's present, and decides. */
  public Applied applyTo(Simulation fleet) {
    Map<Ref, ManifestObject> held = fleet.state().objects();
    List<Workload> submitted =
        objects.objects().values().stream()
            .filter(
                each ->
                    each.fact() instanceof Workload
                        && !(held.containsKey(each.ref())
                            && requireNonNull(held.get(each.ref())).fact().equals(each.fact())))
            .map(each -> (Workload) each.fact())
            .sorted(comparing(Workload::ref))
            .toList();
    objects.objects().values().forEach(fleet::put);
    Map<TargetEdit, List<Ref>> edited = new LinkedHashMap<>();
    edits.forEach(edit -> edited.put(edit, fleet.edit(edit, fleet.now())));
    fleet.advanceTo(fleet.now());
    List<Undone> undone = new ArrayList<>();
    edited.forEach(
        (edit, targets) ->
            targets.stream()
                .flatMap(target -> fleet.state().decisionsIn(DecisionKey.of(target)).stream())
                .filter(edit::isReversedBy)
                .forEach(
                    each ->
                        undone.add(
                            new Undone(
                                each.target(),
                                each.taint(),
                                each.action() == Action.REMOVE_TAINT,
                                each.origin().reason()))));
    return new Applied(
        edited.values().stream()
            .flatMap(List::stream)
            .filter(target -> !held.containsKey(target))
            .collect(toSet()),
        submitted,
        undone);
  }
}
