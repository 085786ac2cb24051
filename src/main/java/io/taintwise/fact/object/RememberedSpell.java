package io.taintwise.fact.object;

import io.taintwise.fact.derived.taintpolicy.Spell;
import io.taintwise.fact.value.Ref;

/**
 * The standing service saw this {@link Spell} at its last decision. A one-shot evaluation has none.
 */
public record RememberedSpell(Ref target, Spell spell) {}
