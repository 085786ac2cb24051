package io.taintwise.analysis;

import java.util.concurrent.CancellationException;

/** Hears how far a long question has got. It may throw {@link CancellationException} to end it. */
public interface Pace {
  Pace UNHEARD = (done, total) -> {};

  void reached(int done, int total);
}
