package io.taintwise.service.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonValue;
import com.fasterxml.jackson.databind.JsonNode;
import io.taintwise.engine.Decision;
import io.taintwise.report.DecisionJson;
import io.taintwise.report.Json;
import java.time.Instant;
import java.util.Locale;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/**
 * One entry of the event log.
 *
 * @param id the decision's; empty for an event about none
 * @param decision that decision as JSON, or null
 * @param detail what a reload or an action came to, as JSON, or null
 */
public record Event(Type type, String id, @Nullable String decision, @Nullable String detail) {
  /** What happened. */
  @Schema(name = "EventType")
  public enum Type {
    MADE,
    DUE,
    CHANGED,
    WITHDRAWN,
    RELOADED,
    RELOAD_REJECTED,
    ACTED,
    ACTION_FAILED,
    GUARD_LOOSENED,
    WRITES_LOST,
    SHADOW_DIFFERS,
    SHADOW_AGREES,
    SHADOW_FAILED;

    /** Whether the log's list of standing decisions follows events of this type. */
    public boolean tracksDecision() {
      return this == MADE || this == DUE || this == CHANGED || this == WITHDRAWN;
    }

    @JsonValue
    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
  }

  public static Event about(Type type, Decision decision, Instant now) {
    return new Event(type, decision.id(), written(decision, now), null);
  }

  public static Event of(Type type, Object detail) {
    return new Event(type, "", null, Json.text(detail));
  }

  /** A decision as the JSON that an event holds. */
  public static String written(Decision decision, Instant now) {
    return Json.text(DecisionJson.of(decision, now));
  }

  /** Reads what is {@link #written}. No decision has no fields. */
  public static JsonNode parse(@Nullable String decision) {
    return Json.parse(requireNonNullElse(decision, "{}").getBytes(UTF_8));
  }

  /** A copy that has this as its detail. */
  public Event with(Object more) {
    return new Event(type, id, decision, Json.text(more));
  }
}
