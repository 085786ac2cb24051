package io.taintwise.fact.derived.conditions;

/** A failure zone that has a node. Unlabelled nodes share the one whose parts are both empty. */
public record Zone(String region, String name) {
  @Override
  public String toString() {
    String written = region.isEmpty() ? name : region + "/" + name;
    return written.isEmpty() ? "the zone of unlabelled nodes" : "zone " + written;
  }
}
