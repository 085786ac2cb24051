package io.taintwise.authoring.plan;

import io.taintwise.authoring.TargetEdit;
import io.taintwise.engine.Remembered;
import io.taintwise.engine.Snapshot;
import io.taintwise.fact.Ref;
import io.taintwise.fact.Taint;
import io.taintwise.manifest.Input;
import io.taintwise.manifest.ManifestObject;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * What a plan supposes, beside other rules.
 *
 * @param objects added or changed ones, which the edits apply to as well
 */
public record Changes(Input objects, List<TargetEdit> edits) {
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

  Snapshot applyTo(Snapshot today) {
    Map<Ref, ManifestObject> changed = new LinkedHashMap<>();
    today.objects().forEach(object -> changed.put(object.ref(), object));
    changed.putAll(objects.objects());
    List<Remembered> memory = new ArrayList<>(today.memory());
    Map<Ref, List<Taint>> remembered = new HashMap<>();
    for (Remembered entry : memory) {
      if (entry instanceof Remembered.Taints taints) {
        remembered.put(
            taints.target(), taints.taints().stream().map(Remembered.History::identity).toList());
      }
    }
    for (TargetEdit edit : edits) {
      edit.requireTaintIn(
          changed.values(), target -> remembered.getOrDefault(target, List.of()).stream());
      Set<Ref> edited = new HashSet<>();
      for (ManifestObject object : edit.applyTo(changed.values(), today.now())) {
        changed.put(object.ref(), object);
        edited.add(object.ref());
      }
      Predicate<Taint> removes = edit.removes();
      if (removes != null) {
        memory.replaceAll(
            entry ->
                entry instanceof Remembered.Taints taints && edited.contains(taints.target())
                    ? new Remembered.Taints(
                        taints.target(),
                        taints.uid(),
                        taints.taints().stream()
                            .filter(each -> each.added() == null || !removes.test(each.identity()))
                            .toList())
                    : entry);
      }
    }
    return new Snapshot(
        List.copyOf(changed.values()), memory, today.options(), today.mode(), today.now());
  }
}
