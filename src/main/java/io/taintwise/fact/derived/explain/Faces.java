package io.taintwise.fact.derived.explain;

import io.taintwise.fact.value.Ref;
import io.taintwise.fact.value.Taint;
import io.taintwise.fact.value.TolerationList;

/**
 * The workload of a {@link Question} runs under this taint, or would have to tolerate it to be
 * placed.
 */
public record Faces(Ref workload, TolerationList tolerations, Taint taint) {}
