package io.taintwise.fact.derived.guards;

import io.taintwise.fact.value.Effect;

/**
 * How many targets of a kind one policy or rule adds a taint to. It is stated only while an
 * answer's warnings are gathered.
 *
 * @param cause the policy, or else the rule, as a message names it
 * @param builtIn a shipped rule adds it, with no policy behind it
 */
public record TaintSpread(
    String cause, boolean builtIn, String targetKind, Effect effect, long tainted, long targets) {}
