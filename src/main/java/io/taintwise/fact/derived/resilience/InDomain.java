package io.taintwise.fact.derived.resilience;

import io.taintwise.fact.value.Ref;

/**
 * The target fails with all others that have the same {@code domain} and {@code value}.
 *
 * @param selector how a {@code plan} command names it, alone or with others of its domain
 */
public record InDomain(String domain, String value, Ref target, String selector) {}
