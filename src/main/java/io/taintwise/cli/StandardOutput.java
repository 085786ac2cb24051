package io.taintwise.cli;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.io.output.ProxyOutputStream;

/**
 * Standard output. When its reader has gone, as after {@code | head}, the rest is dropped in
 * silence, and the command still ends with its own exit status.
 */
final class StandardOutput extends ProxyOutputStream {
  private static final int TYPE_MASK = 0xF000;
  private static final int PIPE = 0x1000;
  private static final int SOCKET = 0xC000;

  StandardOutput() {
    super(new FileOutputStream(FileDescriptor.out));
  }

  @Override
  protected void handleIOException(IOException fault) throws IOException {
    int type = (int) Files.getAttribute(Path.of("/dev/stdout"), "unix:mode") & TYPE_MASK;
    if (type != PIPE && type != SOCKET) {
      throw fault;
    }
    out = OutputStream.nullOutputStream();
  }
}
