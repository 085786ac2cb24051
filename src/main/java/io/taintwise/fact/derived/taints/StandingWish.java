package io.taintwise.fact.derived.taints;

import io.taintwise.fact.outcome.TaintWish;
import io.taintwise.fact.value.Ref;
import io.taintwise.fact.value.Taint;

/**
 * The first surviving wish of its identity: it gives the taint its value and its place in the list.
 */
public record StandingWish(Ref target, Taint identity, TaintWish wish) {}
