package io.taintwise.report;

import io.taintwise.fact.value.Effect;
import io.taintwise.fact.value.Taint;
import java.time.Instant;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/** A taint in an answer. */
@Schema(
    name = "Taint",
    requiredProperties = {"key", "effect"})
public record TaintJson(
    String key, @Nullable String value, Effect effect, @Nullable Instant timeAdded) {
  public static TaintJson of(Taint taint) {
    return of(taint, null);
  }

  public static TaintJson of(Taint taint, @Nullable Instant timeAdded) {
    return new TaintJson(taint.key(), Json.unlessEmpty(taint.value()), taint.effect(), timeAdded);
  }
}
