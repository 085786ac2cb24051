package io.taintwise.fact.derived.taintpolicy;

import static java.util.Comparator.comparing;

import io.taintwise.fact.policy.TaintPolicy;
import io.taintwise.fact.value.Ref;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * A target that a {@link TaintPolicy} with {@code maxTainted} would taint now, if it had a place.
 */
public record Contender(Ref policy, Ref target, Instant since) {
  /** The targets of those that have waited longest, with ties going by name. */
  public static Set<Ref> longestWaiting(List<Contender> contenders, long places) {
    return contenders.stream()
        .sorted(comparing(Contender::since).thenComparing(Contender::target))
        .limit(Math.max(0, places))
        .map(Contender::target)
        .collect(Collectors.toUnmodifiableSet());
  }
}
