package io.taintwise.fact.derived.descheduler;

import io.taintwise.fact.policy.DeschedulerProfile;
import io.taintwise.fact.value.Ref;
import io.taintwise.fact.value.Taint;

/** A profile looks for pods that do not tolerate this taint of this node. */
public record Inspected(DeschedulerProfile profile, Ref node, Taint taint) {}
