package io.taintwise.service.reload;

import io.taintwise.fact.policy.FolderPolicy;
import io.taintwise.fact.value.Ref;
import io.taintwise.manifest.ManifestObject;
import io.taintwise.manifest.Readers;
import io.taintwise.manifest.kinds.NamedPaths;
import io.taintwise.problem.Refusal;
import io.taintwise.service.state.Fleet;
import io.taintwise.service.store.Store;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Predicate;

/**
 * Parses the objects held again when new rules read field paths that were dropped the first time.
 *
 * @param watched tells the kinds that come from an API server
 */
public record ObjectRereader(Fleet fleet, Readers readers, Predicate<String> watched) {
  /** Few enough that a write waits only briefly behind them. */
  private static final int BATCH = 1000;

  private static final Duration LONGEST_RELIST = Duration.ofMinutes(2);
  private static final Duration LOOK = Duration.ofMillis(200);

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
        String message =
            "the new rules read fields that are not held yet, and %s could not be read again; reload once it can";
        throw new Refusal(Refusal.Cause.UNAVAILABLE, message.formatted(left.get(0)));
      }
      LockSupport.parkNanos(LOOK.toNanos());
    }
  }

  private void reread(Set<Ref> refs) {
    Store store = fleet.store();
    fleet.write(
        held -> store.objects(refs, readers).values().forEach(each -> held.put(each, null)));
  }

  /** The folder's policies are read anew with the rules. */
  private List<Ref> lacking(NamedPaths paths) {
    Predicate<ManifestObject> lacks =
        each ->
            !paths.wereReadFor(each.ref(), each.fact()) && each.facts(FolderPolicy.class).isEmpty();
    return fleet.readObjects(
        objects -> objects.values().stream().filter(lacks).map(ManifestObject::ref).toList());
  }
}
