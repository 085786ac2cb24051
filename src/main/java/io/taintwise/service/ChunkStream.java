package io.taintwise.service;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** A stream whose bytes come in chunks. */
public abstract class ChunkStream extends InputStream {
  protected ByteBuffer current = ByteBuffer.allocate(0);

  /** Null at the end. */
  protected abstract @Nullable ByteBuffer nextChunk() throws IOException;

  private boolean hasMore() throws IOException {
    while (!current.hasRemaining()) {
      ByteBuffer next = nextChunk();
      if (next == null) {
        return false;
      }
      current = next;
    }
    return true;
  }

  @Override
  public int read(byte[] into, int offset, int length) throws IOException {
    if (!hasMore()) {
      return -1;
    }
    int count = Math.min(length, current.remaining());
    current.get(into, offset, count);
    return count;
  }

  @Override
  public int read() throws IOException {
    return hasMore() ? Byte.toUnsignedInt(current.get()) : -1;
  }
}
