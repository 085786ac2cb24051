package io.taintwise.fact.derived.taints;

import io.taintwise.fact.outcome.TaintWish;
import io.taintwise.fact.value.Ref;
import io.taintwise.fact.value.Taint;

/** A wish to add that no later wish removes. */
public record SurvivingWish(Ref target, Taint identity, TaintWish wish) {}
