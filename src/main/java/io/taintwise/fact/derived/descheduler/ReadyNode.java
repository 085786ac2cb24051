package io.taintwise.fact.derived.descheduler;

import io.taintwise.fact.object.Node;
import io.taintwise.fact.value.Ref;
import java.util.Map;

/** A node that the descheduler takes for ready: it has no Ready condition other than True. */
public record ReadyNode(Node node) {
  public Ref ref() {
    return node.ref();
  }

  public Map<String, String> labels() {
    return node.labels();
  }
}
