package io.taintwise.fact;

/**
 * This taint keeps workloads off every target of this kind that carries it, unless they have {@link
 * Tolerated} it or have an {@link Admission}.
 */
public record Block(String targetKind, Taint taint, String reason) {}
