package io.taintwise.fact.derived.taintpolicy;

import io.taintwise.fact.policy.TaintPolicy;
import io.taintwise.fact.value.Ref;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * How long a {@link TaintPolicy}'s add conditions, or its remove conditions, have held on a target.
 *
 * @param tests the conditions in words, so that editing them begins a new spell
 * @param changed the latest {@code lastTransitionTime} among them, or null
 */
public record Spell(
    Ref policy,
    Ref target,
    boolean removes,
    String tests,
    String statuses,
    @Nullable Instant changed,
    Instant since) {
  public static Spell of(Triggered triggered, Instant since) {
    return new Spell(
        triggered.policy().ref(),
        triggered.target(),
        triggered.removes(),
        triggered.tests(),
        triggered.statuses(),
        triggered.since(),
        since);
  }
}
