package io.taintwise.http.request;

import io.taintwise.analysis.question.Assumptions;
import io.taintwise.fact.outcome.WarningCode;
import io.taintwise.problem.Problem;
import io.taintwise.problem.Refusal;
import io.taintwise.problem.Spelling;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.container.ResourceInfo;
import jakarta.ws.rs.core.UriInfo;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Method;
import java.lang.reflect.Parameter;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jboss.resteasy.reactive.server.ServerRequestFilter;

/**
 * Refuses a query parameter that the route does not declare, or that is empty or repeated. A
 * misspelt filter, or a shell variable that was not set, must not widen what a request does.
 */
public final class QueryCheck {
  /** For each route, whether each of its parameters may be repeated. */
  private final Map<Method, Map<String, Boolean>> declared = new ConcurrentHashMap<>();

  @ServerRequestFilter
  public void check(ResourceInfo route, UriInfo uri) {
    if (!uri.getQueryParameters().isEmpty()) {
      check(
          uri.getQueryParameters(),
          declared.computeIfAbsent(route.getResourceMethod(), QueryCheck::parametersOf));
    }
  }

  /** {@code known} says of each parameter whether it may be repeated. */
  public static void check(Map<String, List<String>> query, Map<String, Boolean> known) {
    query.forEach(
        (name, values) -> {
          Boolean repeats = known.get(name);
          if (repeats == null) {
            throw refused(
                name,
                "is not a parameter of this route" + Spelling.suggestion(name, known.keySet()));
          }
          if (!repeats && values.size() > 1) {
            throw refused(name, "is given more than once");
          }
          if (values.stream().anyMatch(value -> value == null || value.isEmpty())) {
            throw refused(name, "is empty");
          }
        });
  }

  public static Refusal refused(String name, String message) {
    return new Refusal(Refusal.Cause.UNREADABLE, Problem.at("query", 0, message).about("", name));
  }

  /** Reads the values of {@code assume}. */
  public static List<WarningCode> assumed(List<String> codes) {
    return codes.stream().map(code -> parsed("assume", code, Assumptions::code)).toList();
  }

  /** Runs a parser that throws {@link IllegalArgumentException}. */
  public static <T> T parsed(String name, String text, Function<String, T> parser) {
    try {
      return parser.apply(text);
    } catch (IllegalArgumentException wrong) {
      throw refused(name, String.valueOf(wrong.getMessage()));
    }
  }

  private static Map<String, Boolean> parametersOf(Method route) {
    Map<String, Boolean> known = new HashMap<>();
    for (Parameter parameter : route.getParameters()) {
      add(parameter, parameter.getType(), known);
      if (parameter.isAnnotationPresent(BeanParam.class)) {
        Stream.of(parameter.getType().getDeclaredFields())
            .forEach(field -> add(field, field.getType(), known));
      }
    }
    return known;
  }

  private static void add(AnnotatedElement element, Class<?> type, Map<String, Boolean> known) {
    QueryParam parameter = element.getAnnotation(QueryParam.class);
    if (parameter != null) {
      known.put(parameter.value(), type == List.class);
    }
  }
}
