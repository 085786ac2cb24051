package io.taintwise.fact.scheduling;

import io.taintwise.fact.value.HostPort;

/** A pod needs this port to be free on its node. */
public record PortDemand(PodToPlace subject, HostPort port, String words) implements Constraint {}
