package io.taintwise.fact.derived.taints;

import io.taintwise.fact.value.Ref;
import io.taintwise.fact.value.Taint;
import java.time.Instant;

/** A taint of this identity dates from this instant, whatever its wish says. */
public record TaintAge(Ref target, Taint identity, Instant since) {}
