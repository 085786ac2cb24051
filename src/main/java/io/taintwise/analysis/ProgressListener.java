package io.taintwise.analysis;

import java.util.concurrent.CancellationException;

/**
 * Receives the progress of a long analysis, such as a drain plan. It may throw {@link
 * CancellationException} to end it.
 */
public interface ProgressListener {
  ProgressListener UNHEARD = (done, total) -> {};

  void reached(int done, int total);
}
