package io.taintwise.fact.value;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Requirements that must all hold. With none, it matches everything.
 *
 * @param usable false for a selector that is malformed, or absent where absence selects nothing
 */
public record Selector(List<Requirement> requirements, boolean usable) {
  public static final Selector EVERYTHING = new Selector(List.of(), true);
  public static final Selector NOTHING = new Selector(List.of(), false);

  /** Matches where this label has one of the values. */
  public static Selector in(String key, String... values) {
    return new Selector(List.of(new Requirement(key, "In", List.of(values))), true);
  }

  /** Matches where none of these labels is set. */
  public static Selector lacking(List<String> keys) {
    return new Selector(
        keys.stream().map(key -> new Requirement(key, "DoesNotExist", List.of())).toList(), true);
  }

  /** Matches whatever has these labels, apart from those of the keys left out. */
  public static Selector ofLabels(Map<String, String> labels, String... leftOut) {
    return new Selector(
        labels.entrySet().stream()
            .filter(label -> !List.of(leftOut).contains(label.getKey()))
            .map(label -> new Requirement(label.getKey(), "In", List.of(label.getValue())))
            .toList(),
        true);
  }

  public Selector and(Selector other) {
    return new Selector(
        Stream.concat(requirements.stream(), other.requirements.stream()).distinct().toList(),
        usable && other.usable);
  }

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
