package io.taintwise.fact.outcome;

import io.taintwise.fact.value.Ref;

/**
 * A part of a policy that cannot work as written. It gives a warning, which {@code check} shows
 * too.
 */
public record PolicyFault(Ref policy, String field, String message) {}
