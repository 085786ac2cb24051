package io.taintwise.manifest.syntax;

import java.io.IOException;
import java.io.InputStream;
import org.apache.commons.io.input.ProxyInputStream;

/** Stops a parser that reads more than one object's worth without finishing an object. */
final class ObjectSizeLimit extends ProxyInputStream {
  private long sinceObject;
  private int lastByte = '\n';

  ObjectSizeLimit(InputStream in) {
    super(in);
  }

  void startObject() {
    sinceObject = 0;
  }

  int lastByte() {
    return lastByte;
  }

  @Override
  public int read(byte[] into, int offset, int length) throws IOException {
    int count = super.read(into, offset, length);
    lastByte = count > 0 ? into[offset + count - 1] : lastByte;
    return count;
  }

  @Override
  protected void afterRead(int count) {
    sinceObject += Math.max(count, 0);
    if (sinceObject > Limits.OBJECT_BYTES) {
      throw new Limits.Exceeded("an object is larger than " + (Limits.OBJECT_BYTES >> 20) + " MiB");
    }
  }
}
