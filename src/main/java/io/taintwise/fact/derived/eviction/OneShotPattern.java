package io.taintwise.fact.derived.eviction;

/**
 * One of your rules matches this fact in a one-shot evaluation, which remembers nothing. It is
 * stated only while an answer's warnings are gathered.
 *
 * @param fact its name, such as {@code RemovedTaint}
 */
public record OneShotPattern(String ruleName, String fact) {}
