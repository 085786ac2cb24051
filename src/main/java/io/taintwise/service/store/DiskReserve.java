package io.taintwise.service.store;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.io.FileUtils;

/**
 * A file that is given up when the disk is full, so that a freeze or a deadline can still be
 * stored.
 */
final class DiskReserve {
  private static final int MOST_BYTES = 4 << 20;

  private final Path file;
  private final int size;
  private boolean released;

  DiskReserve(Path folder) {
    file = folder.resolve("reserve");
    size = (int) Math.min(MOST_BYTES, folder.toFile().getTotalSpace() / 10);
    released = file.toFile().length() < size;
    restore();
  }

  /** Whether this has made room. */
  boolean release() {
    boolean freed = FileUtils.deleteQuietly(file.toFile());
    released |= freed;
    return freed;
  }

  /** Whether other writes may go on. They must not use up the room that was given back. */
  boolean restore() {
    if (released && requireNonNull(file.getParent()).toFile().getUsableSpace() >= 2L * size) {
      released = false;
      fill();
    }
    return !released;
  }

  private void fill() {
    try {
      Files.write(file, new byte[size]);
    } catch (IOException overQuota) {
      FileUtils.deleteQuietly(file.toFile());
    }
  }
}
