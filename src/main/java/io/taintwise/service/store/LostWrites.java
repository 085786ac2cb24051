package io.taintwise.service.store;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.taintwise.fact.value.Ref;
import io.taintwise.report.Json;
import io.taintwise.service.Log;
import java.time.Instant;
import java.util.List;
import java.util.Map;

/**
 * The EvictionGuard that freezes all evictions when a shared database has lost commits, since a
 * guard may have been among them. It is an ordinary stored object, so every replica obeys it until
 * someone deletes it.
 */
public final class LostWrites {
  public static final Ref GUARD = new Ref("EvictionGuard", "", "database-lost-writes");

  public static final String ADVICE =
      "the database has lost writes, so every eviction is held; send the facts and guards again, reload the rules, and then DELETE /v1/facts/"
          + GUARD;

  private LostWrites() {}

  /** Whether the freeze is among these objects. It is logged unless it was known. */
  public static boolean freezes(Map<Ref, ?> objects, boolean known) {
    boolean frozen = objects.containsKey(GUARD);
    if (frozen && !known) {
      Log.error(ADVICE, List.of());
    }
    return frozen;
  }

  static Commit freeze(long seenCommit, long storedCommit, Instant now, String revision) {
    ObjectNode guard =
        Json.object().put("apiVersion", "taintwise/v1alpha1").put("kind", GUARD.kind());
    guard
        .putObject("metadata")
        .put("name", GUARD.name())
        .putObject("annotations")
        .put("kubernetes.io/description", "Since " + now + ": " + ADVICE);
    guard.putObject("spec").put("frozen", true);
    ObjectNode detail = Json.object().put("guard", GUARD.toString());
    detail.put("seenCommit", seenCommit).put("storedCommit", storedCommit);
    return Commit.of(
        Commit.Urgency.URGENT,
        rows -> rows.put(GUARD, History.Novelty.OTHER_FACTS, Json.bytes(guard)),
        List.of(Event.of(Event.Type.WRITES_LOST, detail)),
        now,
        revision);
  }
}
