package io.taintwise.problem;

import io.taintwise.fact.value.Ref;
import java.util.Locale;
import java.util.regex.Pattern;

/** Text for a POSIX shell. */
public final class Shell {
  private static final Pattern PLAIN = Pattern.compile("[\\w@%+=:,./-]+");

  private static final Pattern CONTROL = Pattern.compile("[\\p{Cc}\\p{Cf}\\p{Zl}\\p{Zp}]");

  private Shell() {}

  /** With its control characters spelt out. */
  public static String visible(Object text) {
    return CONTROL
        .matcher(text.toString())
        .replaceAll(found -> String.format("\\\\u%04x", found.group().codePointAt(0)));
  }

  /** One word, whatever it holds. */
  public static String quoted(Object text) {
    return "'" + visible(text).replace("'", "'\\''") + "'";
  }

  /** One word, with quotes only if it needs them. */
  public static String word(String text) {
    return PLAIN.matcher(text).matches() ? text : quoted(text);
  }

  /** An object's name for kubectl, which must not take it for a flag or for another kind. */
  public static String name(Ref ref) {
    boolean misleading = ref.name().startsWith("-") || ref.name().contains("/");
    return quoted(misleading ? ref.kind().toLowerCase(Locale.ROOT) + "/" + ref.name() : ref.name());
  }

  /** The option for its namespace, after a space; empty if it has none. */
  public static String namespace(Ref ref) {
    return ref.namespace().isEmpty() ? "" : " -n " + quoted(ref.namespace());
  }

  public static String comment(Object text) {
    return "# " + visible(text);
  }
}
