package io.taintwise.fact.value;

import java.util.regex.Pattern;

/** The syntax of label and taint keys and values. */
public final class Names {
  private static final Pattern NAME =
      Pattern.compile("[A-Za-z0-9]([A-Za-z0-9._-]{0,61}[A-Za-z0-9])?");
  private static final Pattern PREFIX =
      Pattern.compile("[a-z0-9]([a-z0-9-]*[a-z0-9])?(\\.[a-z0-9]([a-z0-9-]*[a-z0-9])?)*");
  private static final String NAME_RULE =
      "up to 63 letters, digits, `-`, `_` or `.`, starting and ending with a letter or digit";

  private Names() {}

  public static boolean isKey(String key) {
    int slash = key.indexOf('/');
    return NAME.matcher(key.substring(slash + 1)).matches()
        && (slash < 0 || (slash <= 253 && PREFIX.matcher(key.substring(0, slash)).matches()));
  }

  public static boolean isValue(String value) {
    return value.isEmpty() || NAME.matcher(value).matches();
  }

  public static String badKey(String key) {
    return "`"
        + key
        + "` is not a valid key: use "
        + NAME_RULE
        + ", after an optional lower-case `domain/`";
  }

  public static String badValue(String value) {
    return "`" + value + "` is not a valid value: use " + NAME_RULE;
  }
}
