package io.taintwise.simulation;

import io.taintwise.fact.value.Ref;
import java.time.Instant;
import java.util.SortedMap;

/**
 * An application that a forecast leaves with no Ready replica.
 *
 * @param replicas the Ready ones that it had, by their own controllers
 */
public record Outage(Ref application, Instant from, SortedMap<Ref, Long> replicas) {}
