package io.taintwise.service.reload;

import io.taintwise.engine.MemoryMode;
import io.taintwise.engine.memory.Remembered.Listing;
import io.taintwise.fact.policy.FolderPolicy;
import io.taintwise.fact.value.Ref;
import io.taintwise.manifest.ManifestObject;
import io.taintwise.manifest.Readers;
import io.taintwise.manifest.kinds.Kinds;
import io.taintwise.manifest.kinds.NamedPaths;
import io.taintwise.problem.Refusal;
import io.taintwise.service.state.Fleet;
import io.taintwise.service.store.Store;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Predicate;
import java.util.function.Supplier;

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

  /**
   * Returns once every object has these paths, and their kinds have been looked for, or throws a
   * {@link Refusal}.
   */
  public void provide(NamedPaths paths) {
    readers.widen(paths);
    if (fleet.mode() == MemoryMode.LIVE) {
      await(
          () -> paths.namedKinds().stream().filter(this::isAwaited).toList(),
          "the new rules name %s, which could not be listed; reload once it can");
    }
    if (paths.entries().isEmpty()) {
      return;
    }
    List<Ref> stored = lacking(paths).stream().filter(ref -> !watched.test(ref.kind())).toList();
    for (int from = 0; from < stored.size(); from += BATCH) {
      reread(Set.copyOf(stored.subList(from, Math.min(stored.size(), from + BATCH))));
    }
    // The watches notice the new paths, and list again.
    await(
        () -> lacking(paths),
        "the new rules read fields that are not held yet, and %s could not be read again; reload once it can");
  }

  private static void await(Supplier<List<?>> missing, String message) {
    long deadline = System.nanoTime() + LONGEST_RELIST.toNanos();
    for (List<?> left = missing.get(); !left.isEmpty(); left = missing.get()) {
      if (System.nanoTime() - deadline > 0 || Thread.currentThread().isInterrupted()) {
        throw new Refusal(Refusal.Cause.UNAVAILABLE, message.formatted(left.get(0)));
      }
      LockSupport.parkNanos(LOOK.toNanos());
    }
  }

  /** Whether the watches have yet to list this kind of Resource, or to find that they cannot. */
  private boolean isAwaited(String kind) {
    List<Listing.State> states =
        fleet.remembered(Listing.class).stream()
            .filter(each -> each.byWatch() && Kinds.isResource(each.kind(), kind))
            .map(Listing::state)
            .toList();
    return states.isEmpty() || states.contains(Listing.State.PENDING);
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
