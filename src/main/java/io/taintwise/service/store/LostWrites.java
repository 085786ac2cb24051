package io.taintwise.service.store;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.taintwise.fact.value.Ref;
import io.taintwise.report.Json;
import java.time.Instant;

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

  static byte[] guard(Instant noticed) {
    ObjectNode guard =
        Json.object().put("apiVersion", "taintwise/v1alpha1").put("kind", GUARD.kind());
    guard
        .putObject("metadata")
        .put("name", GUARD.name())
        .putObject("annotations")
        .put("kubernetes.io/description", "Since " + noticed + ": " + ADVICE);
    guard.putObject("spec").put("frozen", true);
    return Json.bytes(guard);
  }
}
