package io.taintwise.service.reload;

import io.taintwise.fact.policy.FolderPolicy;
import io.taintwise.fact.value.Ref;
import io.taintwise.manifest.ManifestObject;
import io.taintwise.manifest.ManifestReader;
import io.taintwise.manifest.Readers;
import io.taintwise.manifest.kinds.NamedPaths;
import io.taintwise.problem.Refusal;
import io.taintwise.service.state.Fleet;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Predicate;

/**
 * Parses the objects held again when new rules read field paths that were dropped the first time.
 */
public final class ObjectRereader {
  /** Few enough that a write waits only briefly behind them. */
  private static final int BATCH = 1000;

  private static final Duration LONGEST_RELIST = Duration.ofMinutes(2);
  private static final Duration LOOK = Duration.ofMillis(200);

  private final Fleet fleet;
  private final Readers readers;
  private final Predicate<String> watched;

  /** {@code watched} tells the kinds that come from an API server. */
  public ObjectRereader(Fleet fleet, Readers readers, Predicate<String> watched) {
    this.fleet = fleet;
    this.readers = readers;
    this.watched = watched;
  }

  /** Returns once every object has these paths, or throws a {@link Refusal}. */
  public void provide(NamedPaths paths) {
    readers.widen(paths);
    if (paths.entries().isEmpty()) {
      return;
    }
    List<Ref> stored = lacking(paths).stream().filter(ref -> !watched.test(ref.kind())).toList();
    for (int from = 0; from < stored.size(); from += BATCH) {
      reread(Set.copyOf(stored.subList(from, Math.min(stored.size(), from + BATCH))));
    }
    // The watches notice the new paths, and list again.
    long deadline = System.nanoTime() + LONGEST_RELIST.toNanos();
    for (List<Ref> left = lacking(paths); !left.isEmpty(); left = lacking(paths)) {
      if (System.nanoTime() - deadline > 0 || Thread.currentThread().isInterrupted()) {
        throw new Refusal(
            Refusal.Cause.UNAVAILABLE,
            "the new rules read fields that are not held yet, and "
                + left.get(0)
                + " could not be read again; reload once it can");
      }
      LockSupport.parkNanos(LOOK.toNanos());
    }
  }

  private void reread(Set<Ref> refs) {
    fleet.write(
        transaction -> {
          ManifestReader reader = readers.open();
          fleet.store().readObjects(refs, reader);
          reader.finish().objects().values().forEach(object -> transaction.put(object, null));
        });
  }

  /** The folder's policies are read anew with the rules. */
  private List<Ref> lacking(NamedPaths paths) {
    return fleet.readObjects(
        objects ->
            objects.values().stream()
                .filter(
                    object ->
                        !paths.wereReadFor(object.ref(), object.fact())
                            && object.facts(FolderPolicy.class).isEmpty())
                .map(ManifestObject::ref)
                .toList());
  }
}
