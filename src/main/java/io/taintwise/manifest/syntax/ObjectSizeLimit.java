package io.taintwise.manifest.syntax;

import java.io.InputStream;
import org.apache.commons.io.input.ProxyInputStream;

/** Stops a parser that reads more than one object's worth without finishing an object. */
final class ObjectSizeLimit extends ProxyInputStream {
  private long sinceObject;
  private long total;

  ObjectSizeLimit(InputStream in) {
    super(in);
  }

  void startObject() {
    sinceObject = 0;
  }

  long bytesRead() {
    return total;
  }

  @Override
  protected void afterRead(int count) {
    total += Math.max(count, 0);
    sinceObject += Math.max(count, 0);
    if (sinceObject > Limits.OBJECT_BYTES) {
      throw new Limits.Exceeded("an object is larger than " + (Limits.OBJECT_BYTES >> 20) + " MiB");
    }
  }
}
