package io.taintwise.fact.outcome;

import io.taintwise.fact.value.Ref;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** What a {@link Keep}, a {@link Hold} and a {@link TaintHold} have in common. */
public interface Objection {
  String reason();

  String by();

  @Nullable Ref policy();

  @Nullable Instant until();
}
