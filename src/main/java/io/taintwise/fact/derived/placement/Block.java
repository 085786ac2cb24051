package io.taintwise.fact.derived.placement;

import io.taintwise.fact.value.Taint;

/**
 * This taint keeps workloads off every target of this kind that carries it, unless they have {@link
 * Tolerated} it or have an {@link Admission}.
 */
public record Block(String targetKind, Taint taint, String reason) {}
