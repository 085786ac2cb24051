package io.taintwise.service.store;

import static java.util.Comparator.naturalOrder;
import static java.util.stream.Collectors.toSet;

import io.taintwise.engine.memory.Memory;
import io.taintwise.fact.value.Ref;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * What some commits have written. It is stored, so its components must keep their names.
 *
 * @param everything too much to list, so all must be read again
 * @param memory each entry's type and key
 * @param time that of the latest
 */
public record Touched(
    boolean everything, Set<Ref> objects, Set<List<String>> memory, boolean rules, Instant time) {
  /** Past this, one scan is quicker than a query for each. */
  private static final int MOST_LISTED = 5000;

  static final Touched EVERYTHING = new Touched(true, Set.of(), Set.of(), true, Instant.EPOCH);

  static Touched of(Set<Ref> objects, Set<Memory.Key> memory, boolean rules, Instant time) {
    return new Touched(
            false,
            objects,
            memory.stream()
                .map(key -> List.of(StoredForms.typeOf(key.type()), key.key()))
                .collect(toSet()),
            rules,
            time)
        .bounded();
  }

  static Touched union(List<Touched> all) {
    return new Touched(
            all.stream().anyMatch(Touched::everything),
            all.stream().flatMap(each -> each.objects.stream()).collect(toSet()),
            all.stream().flatMap(each -> each.memory.stream()).collect(toSet()),
            all.stream().anyMatch(Touched::rules),
            all.stream().map(Touched::time).max(naturalOrder()).orElseThrow())
        .bounded();
  }

  private Touched bounded() {
    return everything || objects.size() + memory.size() > MOST_LISTED
        ? new Touched(true, Set.of(), Set.of(), rules, time)
        : this;
  }

  public Stream<Memory.Key> memoryKeys() {
    return memory.stream()
        .map(entry -> new Memory.Key(StoredForms.typeNamed(entry.get(0)), entry.get(1)));
  }
}
