package io.taintwise.http.request;

import io.taintwise.analysis.question.Parameter;
import io.taintwise.fact.value.Ref;
import io.taintwise.fact.value.Times;
import io.taintwise.manifest.kinds.Kind;
import io.taintwise.manifest.kinds.Kinds;
import io.taintwise.problem.Refusal;
import io.taintwise.problem.Spelling;
import jakarta.ws.rs.HeaderParam;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.ext.ParamConverter;
import jakarta.ws.rs.ext.ParamConverterProvider;
import jakarta.ws.rs.ext.Provider;
import java.lang.annotation.Annotation;
import java.lang.reflect.Type;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.commons.lang3.math.NumberUtils;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/** Reads parameters as users write them, and words the error when they are wrong. */
@Provider
public final class ParameterConverters implements ParamConverterProvider {
  private record Converter<T>(Class<T> type, String name, Function<String, ?> parser)
      implements ParamConverter<T> {
    @Override
    public T fromString(String text) {
      return type.cast(QueryCheck.parsed(name, text, parser));
    }

    @Override
    public String toString(T value) {
      return String.valueOf(value);
    }
  }

  @Override
  public <T> @Nullable ParamConverter<T> getConverter(
      Class<T> type, Type generic, Annotation[] annotations) {
    Optional<String> query = find(annotations, QueryParam.class).map(QueryParam::value);
    Function<String, ?> parser;
    if (type == Ref.class) {
      parser =
          query.isPresent()
              ? ParameterConverters::filterReference
              : ParameterConverters::pathReference;
    } else if (type == Long.class) {
      parser = text -> number(text, find(annotations, Schema.class));
    } else if (type == Boolean.class) {
      parser = text -> Parameter.oneOf(text, List.of(true, false));
    } else if (type == Instant.class) {
      parser = ParameterConverters::time;
    } else if (type.isEnum()) {
      parser = text -> Parameter.oneOf(text, List.of(type.getEnumConstants()));
    } else {
      return null;
    }
    Optional<String> header = find(annotations, HeaderParam.class).map(HeaderParam::value);
    return new Converter<>(type, query.orElse(header.orElse("")), parser);
  }

  /**
   * Throws {@link IllegalArgumentException} for what cannot be a kind, or is a slip of a known one.
   */
  public static String kind(String text) {
    List<String> known = Kinds.all().stream().map(Kind::name).toList();
    if (!known.contains(text)
        && (Character.isLowerCase(text.charAt(0))
            || text.contains(",")
            || Spelling.intendedNameOfTypo(text, known) != null)) {
      throw new IllegalArgumentException(
          "`" + text + "` is not a kind" + Spelling.suggestion(text, known));
    }
    return text;
  }

  /** A + that was not encoded arrives as a space. */
  public static Instant time(String text) {
    return Times.instant(text.replace(' ', '+'));
  }

  /** A filter that could match nothing is refused. */
  private static Ref filterReference(String text) {
    Ref ref = Ref.parse(text);
    kind(ref.kind());
    return ref;
  }

  private static Ref pathReference(String text) {
    try {
      return Ref.parse(text);
    } catch (IllegalArgumentException wrong) {
      throw new Refusal(Refusal.Cause.UNREADABLE, String.valueOf(wrong.getMessage()));
    }
  }

  /** The bounds are those that the OpenAPI document states. */
  private static long number(String text, Optional<Schema> schema) {
    long least = NumberUtils.toLong(schema.map(Schema::minimum).orElse(""), 0);
    long most = NumberUtils.toLong(schema.map(Schema::maximum).orElse(""), Integer.MAX_VALUE);
    long number = text.matches("[0-9]{1,18}") ? Long.parseLong(text) : -1;
    if (number < least || number > most) {
      throw new IllegalArgumentException("must be a whole number from " + least + " to " + most);
    }
    return number;
  }

  private static <A> Optional<A> find(Annotation[] annotations, Class<A> type) {
    return Stream.of(annotations).filter(type::isInstance).map(type::cast).findFirst();
  }
}
