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
 * Which objects, memory entries and rules some commits have written, so that other replicas know
 * what to read again. It is stored, so its components must keep their names.
 *
 * @param everything too much to list, so all must be read again
 * @param memory each entry's type and key
 * @param time that of the latest
 */
public record CommittedChanges(
    boolean everything, Set<Ref> objects, Set<List<String>> memory, boolean rules, Instant time) {
  /** Past this, one scan is quicker than a query for each. */
  private static final int MOST_LISTED = 5000;

  static final CommittedChanges EVERYTHING =
      new CommittedChanges(true, Set.of(), Set.of(), true, Instant.EPOCH);

  static CommittedChanges of(
      Set<Ref> objects, Set<Memory.Key> memory, boolean rules, Instant time) {
    Set<List<String>> entries =
        memory.stream()
            .map(key -> List.of(StoredForms.typeOf(key.type()), key.key()))
            .collect(toSet());
    return new CommittedChanges(false, objects, entries, rules, time).bounded();
  }

  /** Those of each later commit that is still listed. */
  static List<CommittedChanges> after(long count, SqlConnection sql) {
    String query = "SELECT json FROM changes WHERE count > ?1";
    return sql.list(
        query, row -> StoredForms.parse(row.getString(1), CommittedChanges.class), count);
  }

  static CommittedChanges union(List<CommittedChanges> all) {
    return new CommittedChanges(
            all.stream().anyMatch(CommittedChanges::everything),
            all.stream().flatMap(each -> each.objects.stream()).collect(toSet()),
            all.stream().flatMap(each -> each.memory.stream()).collect(toSet()),
            all.stream().anyMatch(CommittedChanges::rules),
            all.stream().map(CommittedChanges::time).max(naturalOrder()).orElseThrow())
        .bounded();
  }

  private CommittedChanges bounded() {
    return everything || objects.size() + memory.size() > MOST_LISTED
        ? new CommittedChanges(true, Set.of(), Set.of(), rules, time)
        : this;
  }

  public Stream<Memory.Key> memoryKeys() {
    return memory.stream()
        .map(entry -> new Memory.Key(StoredForms.typeNamed(entry.get(0)), entry.get(1)));
  }
}
