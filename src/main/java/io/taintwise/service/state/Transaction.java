package io.taintwise.service.state;

import io.taintwise.engine.Decision;
import io.taintwise.engine.Evaluation;
import io.taintwise.fact.object.Target;
import io.taintwise.fact.value.Ref;
import io.taintwise.fact.value.Taint;
import io.taintwise.manifest.ManifestObject;
import io.taintwise.service.store.Event;
import io.taintwise.service.store.RequestSpool;
import io.taintwise.service.store.Store;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The changes of one request. They reach the evaluation at once, and the store only if the rules
 * run on them.
 */
public final class Transaction {
  private final Evaluation evaluation;
  private final Store store;
  private final Instant now;
  private final Map<Ref, Optional<ManifestObject>> replaced = new HashMap<>();
  private final List<Runnable> writes = new ArrayList<>();
  private final List<Event> events = new ArrayList<>();
  private boolean begun;

  Transaction(Evaluation evaluation, Store store, Instant now) {
    this.evaluation = evaluation;
    this.store = store;
    this.now = now;
  }

  /** Every object, as the changes so far leave it. */
  public Map<Ref, ManifestObject> objects() {
    return evaluation.objects();
  }

  public boolean isFolderPolicy(Ref ref) {
    return evaluation.rules().policies().objects().containsKey(ref);
  }

  /** With no spool, the object is held but not stored. */
  public void put(ManifestObject object, @Nullable RequestSpool spool) {
    note(object.ref());
    evaluation.put(object);
    if (spool != null) {
      writes.add(() -> store.put(object.ref(), spool));
      if (object.fact() instanceof Target) {
        evaluation.markSent(object.ref(), now);
      }
    }
  }

  public void remove(Ref ref, boolean stored) {
    note(ref);
    evaluation.remove(ref);
    if (stored) {
      writes.add(() -> store.delete(ref));
    }
  }

  public boolean forget(Ref target, Taint taint) {
    boolean found = evaluation.forget(target, taint);
    begun |= found;
    return found;
  }

  /** Makes an eviction's places under the caps count from now. Returns whether it has any. */
  public boolean carryOut(Decision eviction) {
    boolean capped = evaluation.carryOut(eviction, now);
    begun |= capped;
    return capped;
  }

  public void log(Event event) {
    events.add(event);
  }

  private void note(Ref ref) {
    begun = true;
    replaced.putIfAbsent(ref, Optional.ofNullable(objects().get(ref)));
  }

  /** Whether the evaluation has been changed. */
  boolean begun() {
    return begun;
  }

  /** What each changed object was before. */
  Map<Ref, Optional<ManifestObject>> replaced() {
    return replaced;
  }

  List<Runnable> writes() {
    return writes;
  }

  List<Event> events() {
    return events;
  }
}
