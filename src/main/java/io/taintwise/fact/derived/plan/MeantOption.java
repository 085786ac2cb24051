package io.taintwise.fact.derived.plan;

/**
 * This option of {@code plan} does what an {@link Undone} change of a taint with this key was meant
 * to.
 */
public record MeantOption(String key, boolean added, String option) {}
