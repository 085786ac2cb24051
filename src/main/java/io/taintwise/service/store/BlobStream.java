package io.taintwise.service.store;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.sql.ResultSet;
import java.sql.SQLException;

/** The first column of every row, one after another. */
final class BlobStream extends InputStream {
  private final ResultSet rows;
  private ByteBuffer current = ByteBuffer.allocate(0);

  BlobStream(ResultSet rows) {
    this.rows = rows;
  }

  @Override
  public int read(byte[] into, int offset, int length) throws IOException {
    try {
      while (!current.hasRemaining()) {
        if (!rows.next()) {
          return -1;
        }
        current = ByteBuffer.wrap(rows.getBytes(1));
      }
    } catch (SQLException fault) {
      throw new IOException(fault);
    }
    int count = Math.min(length, current.remaining());
    current.get(into, offset, count);
    return count;
  }

  @Override
  public int read() throws IOException {
    byte[] one = new byte[1];
    return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
  }
}
