package io.taintwise.fact.value;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One expression of a selector. An unknown operator matches nothing. */
public record Requirement(String key, String operator, List<String> values) {
  public boolean matches(Map<String, String> labels) {
    String label = labels.get(key);
    return switch (operator) {
      case "In" -> label != null && values.contains(label);
      case "NotIn" -> label == null || !values.contains(label);
      case "Exists" -> label != null;
      case "DoesNotExist" -> label == null;
      case "Gt" -> compare(label) > 0;
      case "Lt" -> compare(label) < 0;
      default -> false;
    };
  }

  /** Judges a field that has several values at once, such as a cluster's zones. */
  public boolean matchesAnyOf(List<String> actual) {
    return switch (operator) {
      case "In" -> !Collections.disjoint(actual, values);
      case "NotIn" -> Collections.disjoint(actual, values);
      case "Exists" -> !actual.isEmpty();
      case "DoesNotExist" -> actual.isEmpty();
      default -> false;
    };
  }

  private int compare(@Nullable String label) {
    Long actual = Integers.lenient(label);
    Long bound = values.size() == 1 ? Integers.lenient(values.get(0)) : null;
    return actual == null || bound == null ? 0 : actual.compareTo(bound);
  }

  @Override
  public String toString() {
    return key + " " + operator + (values.isEmpty() ? "" : " " + values);
  }
}
