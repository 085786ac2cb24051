package io.taintwise.fact;

/**
 * The standing service saw this {@link Spell} at its last decision. A one-shot evaluation has none.
 */
public record RememberedSpell(Ref target, Spell spell) {}
