package io.taintwise.fact.derived.neighbours;

import io.taintwise.fact.value.Ref;
import io.taintwise.fact.value.Taint;

/** The node still carries this startup taint of its pool, and nothing in the input removes it. */
public record StartupTainted(Ref node, Taint taint, Ref pool) {}
