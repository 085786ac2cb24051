package io.taintwise.fact.scheduling;

/**
 * A pod that fits nowhere may push out those of lower priority. The answer says where that could
 * help.
 */
public record MayPreempt(PodToPlace subject) implements Constraint {}
