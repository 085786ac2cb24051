package io.taintwise.report;

import static java.util.Objects.requireNonNullElse;

import io.taintwise.fact.outcome.Warning;
import java.util.List;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/** A warning in an answer. */
@Schema(name = "Warning")
public record WarningJson(@Nullable String object, @Nullable String field, String message) {
  public static List<WarningJson> all(List<Warning> warnings) {
    return warnings.stream()
        .map(
            each ->
                new WarningJson(
                    Json.unlessEmpty(each.object()),
                    Json.unlessEmpty(each.field()),
                    each.message()))
        .toList();
  }

  /** As one line. */
  public String text() {
    return new Warning(requireNonNullElse(object, ""), requireNonNullElse(field, ""), message)
        .toString();
  }
}
