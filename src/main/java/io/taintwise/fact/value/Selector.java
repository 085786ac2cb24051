package io.taintwise.fact.value;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Map;

/**
 * Requirements that must all hold. With none, it matches everything.
 *
 * @param usable false for a selector that is malformed, or absent where absence selects nothing
 */
public record Selector(List<Requirement> requirements, boolean usable) {
  public static final Selector EVERYTHING = new Selector(List.of(), true);
  public static final Selector NOTHING = new Selector(List.of(), false);

  public boolean matches(Map<String, String> labels) {
    for (Requirement requirement : requirements) {
      if (!requirement.matches(labels)) {
        return false;
      }
    }
    return usable;
  }

  /** Judges a field that has several values at once, such as a cluster's zones. */
  public boolean matchesAnyOf(List<String> values) {
    return usable && requirements.stream().allMatch(each -> each.matchesAnyOf(values));
  }

  public boolean matchesEverything() {
    return usable && requirements.isEmpty();
  }

  @Override
  public String toString() {
    return usable
        ? requirements.stream().map(Requirement::toString).collect(joining(", ", "{", "}"))
        : "{malformed}";
  }
}
