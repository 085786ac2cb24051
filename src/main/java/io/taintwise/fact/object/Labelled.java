package io.taintwise.fact.object;

import io.taintwise.fact.value.Ref;
import java.util.Map;

/** An object with a name and metadata. A missing label or annotation reads as null. */
public interface Labelled {
  Ref ref();

  Map<String, String> labels();

  Map<String, String> annotations();

  default String name() {
    return ref().name();
  }

  default String namespace() {
    return ref().namespace();
  }
}
