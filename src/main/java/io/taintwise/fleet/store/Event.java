package io.taintwise.fleet.store;

import io.taintwise.engine.Decision;
import io.taintwise.report.Json;
import io.taintwise.report.ResultJson;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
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
  public enum Type {
    MADE,
    DUE,
    CHANGED,
    WITHDRAWN,
    RELOADED,
    RELOAD_REJECTED,
    ACTED,
    ACTION_FAILED;

    /** Reads the written form, or throws {@link IllegalArgumentException}. */
    public static Type parse(String text) {
      return Stream.of(values())
          .filter(type -> type.toString().equals(text))
          .findFirst()
          .orElseThrow(
              () ->
                  new IllegalArgumentException(
                      "`" + text + "` is not one of " + List.of(values())));
    }

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
  }

  public static Event about(Type type, Decision decision, Instant now) {
    return new Event(type, decision.id(), written(decision, now), null);
  }

  public static Event of(Type type, Json.Body detail) {
    return new Event(type, "", null, Json.text(detail));
  }

  public static String written(Decision decision, Instant now) {
    return Json.text(json -> ResultJson.decision(json, decision, now));
  }

  public Event with(Json.Body more) {
    return new Event(type, id, decision, Json.text(more));
  }
}
