package io.taintwise.fact.derived.eviction;

import io.taintwise.fact.value.Ref;
import io.taintwise.fact.value.Taint;

/** Some pod of this application has an {@link EvictionLoop} on this node. */
public record LoopingApplication(Ref application, Ref node, Taint taint, long seconds) {}
