package io.taintwise.manifest.syntax;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.apache.commons.io.ByteOrderMark.UTF_16BE;
import static org.apache.commons.io.ByteOrderMark.UTF_16LE;
import static org.apache.commons.io.ByteOrderMark.UTF_32BE;
import static org.apache.commons.io.ByteOrderMark.UTF_32LE;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.PushbackInputStream;
import java.io.Reader;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.zip.GZIPInputStream;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.function.Uncheck;
import org.apache.commons.io.input.BOMInputStream;
import org.apache.commons.io.input.ReaderInputStream;

/**
 * Helpers to unzip, decode and hash text. Bytes are read as UTF-8, or as their byte order mark
 * says.
 */
public final class Text {
  private Text() {}

  /** The same text in UTF-8, without the mark. */
  static InputStream asUtf8(InputStream in) throws IOException {
    ByteOrderMark[] marks = {ByteOrderMark.UTF_8, UTF_16LE, UTF_16BE, UTF_32LE, UTF_32BE};
    BOMInputStream marked =
        BOMInputStream.builder().setInputStream(in).setByteOrderMarks(marks).get();
    String charset = marked.getBOMCharsetName();
    if (charset == null || charset.equals("UTF-8")) {
      return marked;
    }
    Reader text = new InputStreamReader(marked, charset);
    return ReaderInputStream.builder().setReader(text).setCharset(UTF_8).get();
  }

  /** What a gzip stream holds, or else the stream as it is. */
  public static InputStream unzipped(InputStream in) throws IOException {
    PushbackInputStream peeked =
        new PushbackInputStream(in, 2) {
          // GZIPInputStream ends after one member if a pipe has no more bytes just then.
          @Override
          public int available() {
            return 1;
          }
        };
    byte[] magic = peeked.readNBytes(2);
    peeked.unread(magic);
    return Arrays.equals(magic, new byte[] {0x1f, (byte) 0x8b})
        ? new GZIPInputStream(peeked, 1 << 16)
        : peeked;
  }

  /** A whole small file, with plain line ends. */
  public static String decode(byte[] bytes) {
    byte[] utf8 = Uncheck.get(() -> asUtf8(new ByteArrayInputStream(bytes)).readAllBytes());
    return new String(utf8, UTF_8).replace("\r\n", "\n").replace('\r', '\n');
  }

  /** The first {@code length} hex digits of the text's SHA-256. */
  public static String digest(String text, int length) {
    try {
      byte[] hash = MessageDigest.getInstance("SHA-256").digest(text.getBytes(UTF_8));
      return HexFormat.of().formatHex(hash, 0, length / 2);
    } catch (NoSuchAlgorithmException impossible) {
      throw new IllegalStateException(impossible);
    }
  }
}
