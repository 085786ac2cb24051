package io.taintwise.fact.object;

import io.taintwise.fact.value.Projection;
import io.taintwise.fact.value.Ref;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** A Karmada member cluster. {@code provider} and {@code region} are empty when not set. */
public record Cluster(
    Ref ref,
    Map<String, String> labels,
    Map<String, String> annotations,
    String provider,
    String region,
    List<String> zones,
    Projection projection)
    implements Target {
  /** The provider and region, where set, as a field selector sees them. */
  public Map<String, String> fields() {
    Map<String, String> fields = new TreeMap<>(Map.of("provider", provider, "region", region));
    fields.values().removeIf(String::isEmpty);
    return fields;
  }
}
