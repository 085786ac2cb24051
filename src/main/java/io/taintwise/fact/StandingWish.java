package io.taintwise.fact;

/**
 * The first surviving wish of its identity: it gives the taint its value and its place in the list.
 */
public record StandingWish(Ref target, Taint identity, TaintWish wish) {}
