package io.taintwise.service.state;

import io.taintwise.engine.Evaluation;
import io.taintwise.engine.memory.Memory;
import io.taintwise.engine.memory.Remembered;
import io.taintwise.fact.value.Ref;
import io.taintwise.manifest.ManifestObject;
import io.taintwise.manifest.Readers;
import io.taintwise.manifest.kinds.NamedPaths;
import io.taintwise.problem.Refusal;
import io.taintwise.rulebook.RuleSet;
import io.taintwise.rulebook.Rulebook;
import io.taintwise.rulebook.Sources;
import io.taintwise.service.store.CommittedChanges;
import io.taintwise.service.store.Store;
import io.taintwise.simulation.FleetUpdate;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Brings an evaluation up to date with what other replicas have committed to a shared store. */
public final class OtherReplicas {
  /**
   * What has changed.
   *
   * @param rules the evaluation's own set, unless another has been accepted
   * @param everything all was read again, and the log may not be the one that this replica knew
   */
  record News(FleetUpdate update, RuleSet rules, boolean everything) {}

  private final Store store;
  private final Rulebook rulebook;
  private final Readers readers;
  private @Nullable Refusal superseded;

  public OtherReplicas(Store store, Rulebook rulebook, Readers readers) {
    this.store = store;
    this.rulebook = rulebook;
    this.readers = readers;
  }

  /** Why this replica is of no more use, or null. */
  @Nullable Refusal superseded() {
    return superseded;
  }

  /**
   * What this replica failed to store is read again too, since the others have gone on without it.
   */
  Optional<News> take(Evaluation held) {
    if (superseded != null) {
      throw superseded;
    }
    CommittedChanges touched = store.commits().unseen();
    if (touched == null) {
      return Optional.empty();
    }
    Sources sources = touched.rules() ? store.lastGood().orElseThrow() : held.rules().sources();
    RuleSet rules =
        !touched.rules() || sources.digest().equals(held.rules().sources().digest())
            ? held.rules()
            : rulebook.load(sources);
    readers.widen(rules.paths());
    Map<Ref, Optional<ManifestObject>> objects = objects(touched, held, rules.paths());
    FleetUpdate update = new FleetUpdate(objects, memory(touched, held.memory()), touched.time());
    refuseOtherRelease(held, update, rules);
    store.commits().markSeen();
    return Optional.of(new News(update, rules, touched.everything()));
  }

  private Map<Ref, Optional<ManifestObject>> objects(
      CommittedChanges touched, Evaluation held, NamedPaths paths) {
    Map<Ref, Optional<ManifestObject>> objects = new HashMap<>();
    touched.objects().forEach(ref -> objects.put(ref, Optional.empty()));
    if (touched.everything()) {
      held.snapshot().objects().forEach(object -> objects.put(object.ref(), Optional.empty()));
    }
    boolean all = touched.everything() || !held.rules().paths().covers(paths);
    Map<Ref, ManifestObject> stored =
        all ? store.objects(readers) : store.objects(touched.objects(), readers);
    stored.forEach((ref, object) -> objects.put(ref, Optional.of(object)));
    return objects;
  }

  private Map<Memory.Key, Optional<Remembered>> memory(CommittedChanges touched, Memory held) {
    Map<Memory.Key, Optional<Remembered>> memory = new HashMap<>();
    if (touched.everything()) {
      held.all().forEach(entry -> memory.put(Memory.Key.of(entry), Optional.empty()));
      store.memory().forEach(entry -> memory.put(Memory.Key.of(entry), Optional.of(entry)));
    } else {
      Stream.concat(touched.memoryKeys(), held.unsaved().stream())
          .forEach(key -> memory.put(key, store.remembered(key)));
    }
    return memory;
  }

  /** Two releases would undo each other's decisions, so the one that started last has the store. */
  private void refuseOtherRelease(Evaluation held, FleetUpdate update, RuleSet rules) {
    Remembered own = UpgradeCheck.markOf(held.rules());
    Memory.Key key = Memory.Key.of(own);
    boolean wasMine =
        own.equals(held.memory().get(key.type(), key.key()))
            && !held.memory().unsaved().contains(key);
    Remembered stored = update.memory().getOrDefault(key, Optional.empty()).orElse(null);
    if (wasMine && stored != null && !stored.equals(UpgradeCheck.markOf(rules))) {
      String message = "a replica of another release has taken over the database; replace this one";
      superseded = new Refusal(Refusal.Cause.UNAVAILABLE, message);
      throw superseded;
    }
  }
}
