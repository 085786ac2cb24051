package io.taintwise.rulebook.syntax;

/**
 * One pattern of a rule, such as {@code $pod : Pod(ready == true)}. Positions are offsets into the
 * file.
 *
 * @param variable empty when it has none
 * @param open where its constraints begin
 * @param close where they end
 * @param negated it stands right after {@code not}
 */
public record FactPattern(String type, String variable, int open, int close, boolean negated) {}
