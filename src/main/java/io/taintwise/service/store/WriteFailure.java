package io.taintwise.service.store;

import io.taintwise.problem.Refusal;
import java.util.Optional;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/**
 * Why writes fail. A small commit may still fit where a client's did not, so the failure lasts
 * until as many bytes have been stored, or there is room for them.
 */
final class WriteFailure {
  private static final long LEAST_BYTES = 64 << 10;

  private volatile @Nullable Refusal reason;
  private long refusedBytes;

  Optional<Refusal> reason() {
    return Optional.ofNullable(reason);
  }

  synchronized void noteRefused(Refusal why, long bytes) {
    refusedBytes = Math.max(reason == null ? LEAST_BYTES : refusedBytes, bytes);
    reason = why;
  }

  synchronized void noteStored(long bytes, LongPredicate hasRoomFor) {
    refusedBytes -= bytes;
    if (reason != null && (refusedBytes <= 0 || hasRoomFor.test(refusedBytes))) {
      reason = null;
    }
  }

  /** Whether a commit that succeeded now would end the failure. */
  synchronized boolean mayBeOver(LongPredicate hasRoomFor) {
    return reason != null && hasRoomFor.test(refusedBytes);
  }
}
