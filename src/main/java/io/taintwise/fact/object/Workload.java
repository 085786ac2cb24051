package io.taintwise.fact.object;

import io.taintwise.fact.value.Owner;
import io.taintwise.fact.value.TolerationList;
import java.util.List;

/** What is placed and evicted, such as a {@link Pod} or a {@link Binding}. */
public interface Workload extends Labelled {
  List<Owner> owners();

  /** The tolerations that decide where it may be placed. */
  TolerationList tolerations();

  default boolean ownedBy(String kind) {
    return owners().stream().anyMatch(owner -> owner.kind().equals(kind));
  }
}
