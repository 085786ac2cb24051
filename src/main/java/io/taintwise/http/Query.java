package io.taintwise.http;

import static java.util.Objects.requireNonNullElse;

import io.taintwise.fact.Ref;
import io.taintwise.manifest.Formats;
import io.taintwise.manifest.Kind;
import io.taintwise.manifest.Kinds;
import io.taintwise.problem.Problem;
import io.taintwise.problem.Refusal;
import io.taintwise.problem.Spelling;
import jakarta.ws.rs.core.UriInfo;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A request's query parameters. An unknown one is refused: a misspelt filter must not widen what a
 * request does.
 */
final class Query {
  private final Map<String, List<String>> values;

  Query(UriInfo uri, String... known) {
    this(uri.getQueryParameters(), known);
  }

  Query(Map<String, List<String>> values, String... known) {
    this.values = values;
    values.forEach(
        (name, given) -> {
          if (!List.of(known).contains(name)) {
            throw refused(
                name,
                "is not a parameter of this route" + Spelling.suggestion(name, List.of(known)));
          }
        });
  }

  /** For a route that takes no parameter. */
  static void none(UriInfo uri) {
    uri.getQueryParameters().keySet().stream()
        .findFirst()
        .ifPresent(
            name -> {
              throw refused(name, "is not a parameter of this route");
            });
  }

  <T> List<T> all(String name, Function<String, T> parser) {
    try {
      return values.getOrDefault(name, List.of()).stream()
          .map(text -> parser.apply(requireNonNullElse(text, "")))
          .toList();
    } catch (IllegalArgumentException wrong) {
      throw refused(name, String.valueOf(wrong.getMessage()));
    }
  }

  <T> @Nullable T get(String name, Function<String, T> parser) {
    List<T> given = all(name, parser);
    if (given.size() > 1) {
      throw refused(name, "is given more than once");
    }
    return given.isEmpty() ? null : given.get(0);
  }

  /**
   * Empty when absent. An empty value is refused, since it is usually a shell variable that was not
   * set.
   */
  String text(String name) {
    String text = get(name, Function.identity());
    if ("".equals(text)) {
      throw refused(name, "is empty");
    }
    return requireNonNullElse(text, "");
  }

  /** As {@link #text}, for a reference. One that could name nothing is refused. */
  String writtenReference(String name) {
    return requireNonNullElse(
        get(
            name,
            text -> {
              kind(Ref.parse(text).kind());
              return text;
            }),
        "");
  }

  /**
   * Throws {@link IllegalArgumentException} for what cannot be a kind, or is a slip of a known one.
   */
  static String kind(String text) {
    List<String> known = Kinds.all().stream().map(Kind::name).toList();
    if (text.isEmpty()
        || (!known.contains(text)
            && (Character.isLowerCase(text.charAt(0))
                || text.contains(",")
                || Spelling.slipOf(text, known) != null))) {
      throw new IllegalArgumentException(
          "`" + text + "` is not a kind" + Spelling.suggestion(text, known));
    }
    return text;
  }

  boolean has(String name) {
    return values.containsKey(name);
  }

  boolean flag(String name) {
    return Boolean.TRUE.equals(
        get(
            name,
            text ->
                switch (text) {
                  case "true" -> true;
                  case "false" -> false;
                  default -> throw new IllegalArgumentException("must be true or false");
                }));
  }

  long number(String name, long standard, long least, long most) {
    return requireNonNullElse(
        get(
            name,
            text -> {
              if (!text.matches("[0-9]{1,18}")
                  || Long.parseLong(text) < least
                  || Long.parseLong(text) > most) {
                throw new IllegalArgumentException(
                    "must be a whole number from " + least + " to " + most);
              }
              return Long.valueOf(text);
            }),
        standard);
  }

  /** A {@code +} that was not encoded arrives as a space. */
  @Nullable Instant instant(String name) {
    return get(name, text -> Formats.instant(text.replace(' ', '+')));
  }

  static Ref reference(String text) {
    try {
      return Ref.parse(text);
    } catch (IllegalArgumentException wrong) {
      throw new Refusal(Refusal.Cause.UNREADABLE, String.valueOf(wrong.getMessage()));
    }
  }

  static Refusal refused(String name, String message) {
    return new Refusal(Refusal.Cause.UNREADABLE, Problem.at("query", 0, message).about("", name));
  }
}
