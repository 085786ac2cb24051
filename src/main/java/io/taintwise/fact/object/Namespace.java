package io.taintwise.fact.object;

import io.taintwise.fact.value.Projection;
import io.taintwise.fact.value.Ref;
import java.util.Map;

/** A Kubernetes Namespace. */
public record Namespace(
    Ref ref, Map<String, String> labels, Map<String, String> annotations, Projection projection)
    implements Labelled {}
