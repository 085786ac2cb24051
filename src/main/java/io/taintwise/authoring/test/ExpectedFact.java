package io.taintwise.authoring.test;

import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One fact that a test expects, by any of its fields. */
record ExpectedFact(Map<String, Object> fields) {
  boolean matches(Map<String, @Nullable Object> fact) {
    return matches(fields, fact);
  }

  private static boolean matches(Object expected, @Nullable Object actual) {
    if (expected instanceof Map<?, ?> parts) {
      return actual instanceof Map<?, ?> map
          && parts.entrySet().stream()
              .allMatch(part -> matches(part.getValue(), map.get(part.getKey())));
    }
    if (expected instanceof List<?> items) {
      return actual instanceof List<?> list
          && list.size() == items.size()
          && IntStream.range(0, list.size()).allMatch(at -> matches(items.get(at), list.get(at)));
    }
    return actual != null && expected.toString().equals(actual.toString());
  }

  @Override
  public String toString() {
    return fields.toString();
  }
}
