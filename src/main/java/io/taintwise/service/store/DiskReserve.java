package io.taintwise.service.store;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.concurrent.ThreadLocalRandom;
import org.apache.commons.io.FileUtils;

/** A file that makes way when the disk is full, so that a freeze or a deletion can be stored. */
final class DiskReserve {
  static final String FILE = "reserve";

  private static final int MOST_BYTES = 4 << 20;

  /** A commit writes whole pages, in several tables and indexes. */
  private static final int COMMIT_OVERHEAD_BYTES = 1 << 20;

  private final Path folder;
  private final Path file;
  private final long size;

  DiskReserve(Path folder) {
    this.folder = folder;
    file = folder.resolve(FILE);
    size = Math.min(MOST_BYTES, folder.toFile().getTotalSpace() / 10);
  }

  /** Whether this has made room. */
  boolean release() {
    return FileUtils.deleteQuietly(file.toFile());
  }

  /** Takes back as much as the disk has room for. */
  void refill() {
    long length = file.toFile().length();
    if (length < size) {
      try (FileChannel reserve = PrivateFiles.openForWriting(file)) {
        fill(reserve, length, size);
      } catch (IOException full) {
        // What was written stays, and the next commit tries for the rest.
      }
    }
  }

  /**
   * Whether a file of this length could take a commit of so many bytes, beside the reserve. It is
   * tried, since the free space shows neither a quota nor a limit on the size of files.
   */
  boolean leavesRoomFor(long bytes, long fileLength) {
    refill();
    long needed = bytes + COMMIT_OVERHEAD_BYTES;
    if (folder.toFile().getUsableSpace() < needed) {
      return false;
    }
    try (FileChannel probe = PrivateFiles.openSpool(folder, "probe")) {
      long end = fileLength + needed;
      fill(probe, end - Math.min(needed, MOST_BYTES), end);
      return true;
    } catch (IOException full) {
      return false;
    }
  }

  /** Zeros would take no room on a file system that compresses. */
  private static void fill(FileChannel file, long start, long end) throws IOException {
    ByteBuffer noise = ByteBuffer.allocate((int) (end - start));
    ThreadLocalRandom.current().nextBytes(noise.array());
    while (noise.hasRemaining()) {
      file.write(noise, start + noise.position());
    }
  }
}
