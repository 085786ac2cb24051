package io.taintwise.fact.derived.plan;

import io.taintwise.fact.value.Ref;
import io.taintwise.fact.value.Taint;

/**
 * The change that is being planned adds or removes this taint, and the rules reverse that at once.
 *
 * @param reason that of the rule which does
 */
public record Undone(Ref target, Taint taint, boolean added, String reason) {}
