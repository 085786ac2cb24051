package io.taintwise.fact.derived.guards;

import io.taintwise.fact.object.Labelled;
import java.util.List;
import java.util.stream.Stream;

/** What some {@link Scope}s tell workloads apart by. Many scopes have the same shape. */
public record ScopeShape(boolean namespaced, List<String> labels) {
  /** The labels by which the shapes that could fit this workload are found. */
  public static List<String> firstLabelsFor(Labelled workload) {
    return Stream.concat(Stream.of(""), workload.labels().keySet().stream()).toList();
  }

  /** Empty when it has none. */
  public String firstLabel() {
    return labels.isEmpty() ? "" : labels.get(0);
  }

  public String keyOf(Labelled workload) {
    StringBuilder key = new StringBuilder(namespaced ? workload.namespace() : "");
    labels.forEach(
        label -> key.append(',').append(label).append('=').append(workload.labels().get(label)));
    return key.toString();
  }
}
