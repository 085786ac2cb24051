package io.taintwise.fact.derived.taints;

import io.taintwise.fact.outcome.TaintWish;
import io.taintwise.fact.value.Ref;
import io.taintwise.fact.value.Taint;

/** A wish that nothing holds back. */
public record AcceptedWish(Ref target, Taint identity, TaintWish wish) {}
