package io.taintwise.fact.scheduling;

/** How a binding's replicas are given to the selected clusters. Without this, each gets all. */
public record Strategy(BindingToPlace subject, Kind kind) implements Constraint {
  /** Karmada's four ways. */
  public enum Kind {
    DUPLICATED,
    STATIC,
    DYNAMIC,
    AGGREGATED
  }
}
