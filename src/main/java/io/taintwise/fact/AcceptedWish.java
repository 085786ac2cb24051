package io.taintwise.fact;

/** A wish that nothing holds back. */
public record AcceptedWish(Ref target, Taint identity, TaintWish wish) {}
