package io.taintwise.manifest;

import io.taintwise.fact.outcome.Warning;
import io.taintwise.fact.value.Ref;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;

/**
 * Everything that was read for one evaluation or request.
 *
 * @param kinds how many objects of each kind were read, those passed over included
 * @param warnings those that belong to no object
 */
public record Input(
    Map<Ref, ManifestObject> objects, SortedMap<String, Integer> kinds, List<Warning> warnings) {
  public static final Input EMPTY = new Input(Map.of(), Collections.emptySortedMap(), List.of());

  <T> List<T> facts(Ref ref, Class<T> type) {
    ManifestObject object = objects.get(ref);
    return object == null ? List.of() : object.facts(type);
  }
}
