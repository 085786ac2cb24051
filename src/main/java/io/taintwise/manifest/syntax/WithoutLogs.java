package io.taintwise.manifest.syntax;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;

/**
 * Leaves out the containers' logs that {@code kubectl cluster-info dump} prints between its lists.
 * Their line ends stay, so that errors name the right line.
 */
final class WithoutLogs extends InputStream {
  private static final String START = "==== START logs for container ";
  private static final String LAST_LINE = "Cluster info dumped to ";
  private static final int LONGEST_HEADER = 1024;

  private final InputStream in;
  private final byte[] buffer = new byte[1 << 16];
  private int position;
  private int limit;
  private boolean ended;
  private boolean atLineStart = true;

  /**
   * What ends the part that is left out; empty outside one. A log may end in the middle of a line.
   */
  private byte[] ending = {};

  WithoutLogs(InputStream in) {
    this.in = in;
  }

  @Override
  public int read(byte[] into, int offset, int length) throws IOException {
    int count = 0;
    while (count < length && has(LONGEST_HEADER + 1) > 0) {
      if (ending.length == 0
          && atLineStart
          && (buffer[position] == '=' || buffer[position] == 'C')) {
        noticeHeader();
      }
      int end = Math.min(limit, position + ending.length);
      if (ending.length > 0 && Arrays.equals(buffer, position, end, ending, 0, ending.length)) {
        position += ending.length;
        ending = new byte[0];
        atLineStart = false;
        continue;
      }
      byte next = buffer[position++];
      atLineStart = next == '\n';
      if (ending.length == 0 || atLineStart) {
        into[offset + count++] = next;
      }
    }
    if (count == 0 && ending.length > 0 && length > 0) {
      throw new IOException("it ends in the middle of a container's log; was it cut off?");
    }
    return count == 0 && length > 0 ? -1 : count;
  }

  private void noticeHeader() {
    int length = Math.min(LONGEST_HEADER, limit - position);
    String line = new String(buffer, position, length, ISO_8859_1).lines().findFirst().orElse("");
    if (line.startsWith(START)) {
      ending = line.replace("==== START", "==== END").getBytes(ISO_8859_1);
    } else if (line.startsWith(LAST_LINE)) {
      ending = line.getBytes(ISO_8859_1);
    }
  }

  /** Tries to have this many bytes at hand, and returns how many there are. */
  private int has(int wanted) throws IOException {
    if (limit - position < wanted && !ended) {
      System.arraycopy(buffer, position, buffer, 0, limit - position);
      limit -= position;
      position = 0;
      limit += in.readNBytes(buffer, limit, buffer.length - limit);
      ended = limit < buffer.length;
    }
    return limit - position;
  }

  @Override
  public int read() throws IOException {
    byte[] one = new byte[1];
    return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
  }
}
