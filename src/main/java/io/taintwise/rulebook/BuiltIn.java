package io.taintwise.rulebook;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Properties;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the build puts into the application: the shipped rule files, and an index that {@link
 * Precompiler} writes.
 */
public final class BuiltIn {
  static final String INDEX = "taintwise/index.properties";
  static final String FOLDER = "builtin-rules/";

  private static final class Index {
    static final Properties VALUES = new Properties();

    static {
      try {
        VALUES.load(
            new ByteArrayInputStream(
                requireNonNull(resource(INDEX), "the build has no rule index")));
      } catch (IOException fault) {
        throw new UncheckedIOException(fault);
      }
    }
  }

  private BuiltIn() {}

  public static String version() {
    return value("version");
  }

  /** The shipped files whose names are wanted. */
  public static List<SourceFile> files(Predicate<String> wanted) {
    return Stream.of(value("files").split(",", -1))
        .filter(wanted)
        .map(path -> new SourceFile(path, "built-in:" + path, text(FOLDER + path)))
        .toList();
  }

  /** A text file that is part of the application. */
  public static String text(String name) {
    return new String(requireNonNull(resource(name), name), UTF_8).replace("\r\n", "\n");
  }

  /** Changes with anything that compiled rules depend on. */
  static String stamp() {
    return value("stamp");
  }

  /** The simple names of the fact classes. */
  static List<String> factNames() {
    return List.of(value("facts").split(",", -1));
  }

  static byte @Nullable [] resource(String name) {
    try (InputStream in = BuiltIn.class.getResourceAsStream("/" + name)) {
      return in == null ? null : in.readAllBytes();
    } catch (IOException fault) {
      throw new UncheckedIOException(fault);
    }
  }

  private static String value(String key) {
    return Index.VALUES.getProperty(key, "");
  }
}
