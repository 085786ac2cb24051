package io.taintwise.fact.object;

import io.taintwise.fact.value.Integers;
import io.taintwise.fact.value.Owner;
import io.taintwise.fact.value.Ref;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An object of a kind that has no fact of its own. Never a Secret. Read its fields by path, as in
 * {@code text("spec.cluster")}.
 *
 * @param kind without its group
 * @param content everything but {@code metadata}
 */
public record Resource(
    Ref ref,
    String apiVersion,
    String kind,
    Map<String, String> labels,
    Map<String, String> annotations,
    List<Owner> owners,
    Map<String, Object> content)
    implements Labelled {
  /** The string, number or boolean at the path, as text; empty when there is none. */
  public String text(String path) {
    return texts(path).stream().findFirst().orElse("");
  }

  /** Every string, number or boolean at the path. A list on the way gives all of its items. */
  public List<String> texts(String path) {
    Stream<Object> values = Stream.of(content);
    for (String key : path.split("\\.", -1)) {
      values =
          values
              .flatMap(
                  value ->
                      value instanceof Map<?, ?> map
                          ? Stream.<Object>ofNullable(map.get(key))
                          : Stream.empty())
              .flatMap(
                  value ->
                      value instanceof List<?> list
                          ? list.stream().map(Object.class::cast)
                          : Stream.of(value));
    }
    return values.filter(value -> !(value instanceof Map)).map(Object::toString).toList();
  }

  /** Whether the path holds {@code true}. Anything there but a boolean is an error. */
  public boolean flag(String path) {
    String text = text(path);
    if (!List.of("", "true", "false").contains(text)) {
      throw unusable(path, "true or false");
    }
    return text.equals("true");
  }

  /** The whole number at the path; null when there is nothing. Anything else there is an error. */
  public @Nullable Long number(String path) {
    Long number = Integers.lenient(text(path));
    if (number == null && !text(path).isEmpty()) {
      throw unusable(path, "a whole number");
    }
    return number;
  }

  /** The RFC 3339 time at the path; null when there is nothing. Anything else there is an error. */
  public @Nullable Instant time(String path) {
    try {
      return text(path).isEmpty() ? null : Instant.parse(text(path));
    } catch (DateTimeParseException notATime) {
      throw unusable(path, "an RFC 3339 time, such as 2026-03-01T12:00:00Z");
    }
  }

  /** Taking it for absent could switch a protection off. */
  private IllegalArgumentException unusable(String path, String wanted) {
    return new IllegalArgumentException(
        ref + ": " + path + ": `" + text(path) + "` is not " + wanted);
  }

  @Override
  public int hashCode() {
    return ref.hashCode();
  }
}
