package io.taintwise.fact;

/** A wish to add that no later wish removes. */
public record SurvivingWish(Ref target, Taint identity, TaintWish wish) {}
