package io.taintwise.analysis.resilience;

import static java.util.stream.Collectors.joining;

import io.taintwise.fact.value.Ref;
import java.util.List;
import java.util.stream.Stream;

/**
 * Targets that fail at once.
 *
 * @param by what its domains are, such as node, zone or a label
 * @param values of one domain, or of two
 * @param selectors how a {@code plan} command names the targets
 */
public record Failure(String by, List<String> values, List<Ref> targets, List<String> selectors) {
  Failure and(Failure other) {
    return new Failure(
        by,
        Stream.concat(values.stream(), other.values.stream()).sorted().toList(),
        Stream.concat(targets.stream(), other.targets.stream()).sorted().toList(),
        Stream.concat(selectors.stream(), other.selectors.stream()).sorted().toList());
  }

  /** Such as "zone a", or "node a and node b". */
  public String name() {
    return values.stream().map(value -> by + " " + value).collect(joining(" and "));
  }
}
