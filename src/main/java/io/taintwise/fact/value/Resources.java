package io.taintwise.fact.value;

import java.util.HashMap;
import java.util.Map;
import java.util.function.LongBinaryOperator;

/** Amounts by resource name, in thousandths: {@code 250m} of cpu is 250. A missing name is 0. */
public record Resources(Map<String, Long> thousandths) {
  public static final Resources NONE = new Resources(Map.of());

  /** The amount in whole units, rounded down. */
  public long units(String name) {
    return Math.floorDiv(thousandths.getOrDefault(name, 0L), 1000);
  }

  public Resources plus(Resources other) {
    return merge(other, Long::sum);
  }

  public Resources minus(Resources other) {
    return merge(other, (mine, theirs) -> mine - theirs);
  }

  public Resources atLeast(Resources other) {
    return merge(other, Math::max);
  }

  /** Whether there is enough of each resource that the request names. */
  public boolean covers(Resources request) {
    for (Map.Entry<String, Long> wanted : request.thousandths.entrySet()) {
      if (wanted.getValue() > thousandths.getOrDefault(wanted.getKey(), 0L)) {
        return false;
      }
    }
    return true;
  }

  private Resources merge(Resources other, LongBinaryOperator operator) {
    if (other.thousandths.isEmpty()) {
      return this;
    }
    Map<String, Long> merged = new HashMap<>(thousandths);
    other.thousandths.forEach(
        (name, amount) ->
            merged.put(name, operator.applyAsLong(merged.getOrDefault(name, 0L), amount)));
    return new Resources(Map.copyOf(merged));
  }
}
