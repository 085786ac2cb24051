package io.taintwise.report;

import static java.util.Objects.requireNonNullElse;

import io.taintwise.fact.outcome.Warning;
import io.taintwise.fact.outcome.WarningCode;
import java.util.List;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/** A warning in an answer. */
@Schema(name = "Warning")
public record WarningJson(
    WarningCode code, @Nullable String object, @Nullable String field, String message) {
  public static List<WarningJson> all(List<Warning> warnings) {
    return warnings.stream()
        .map(
            each ->
                new WarningJson(
                    each.code(),
                    Json.unlessEmpty(each.object()),
                    Json.unlessEmpty(each.field()),
                    each.message()))
        .toList();
  }

  /** As one line. */
  public String text() {
    return new Warning(code, requireNonNullElse(object, ""), requireNonNullElse(field, ""), message)
        .toString();
  }
}
