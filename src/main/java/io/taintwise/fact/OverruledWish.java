package io.taintwise.fact;

/** A stock controller would carry out this wish, whatever taintwise's own TaintHolds say. */
public record OverruledWish(TaintWish wish) {}
