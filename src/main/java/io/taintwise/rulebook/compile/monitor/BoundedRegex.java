package io.taintwise.rulebook.compile.monitor;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.drools.model.functions.Operator;
import org.jspecify.annotations.Nullable;

/**
 * Java's regular expressions with a bound on their backtracking. {@link MonitoredCode} makes an
 * author's rules call these in place of the methods of the same names.
 */
public enum BoundedRegex implements Operator.SingleValue<String, String> {
  /** DRL's {@code matches}. */
  INSTANCE;

  private static final long STEPS = 5_000_000;
  private static final long MOST_STEPS_FOR_LENGTH = 200_000_000;

  @Override
  public boolean eval(@Nullable String text, String regex) {
    return text != null && matches(text, regex);
  }

  @Override
  public String getOperatorName() {
    return "matches";
  }

  public static Matcher matcher(Pattern pattern, CharSequence text) {
    return pattern.matcher(new Counted(text));
  }

  public static boolean matches(String text, String regex) {
    return matcher(Pattern.compile(regex), text).matches();
  }

  public static boolean matches(String regex, CharSequence text) {
    return matcher(Pattern.compile(regex), text).matches();
  }

  public static String replaceAll(String text, String regex, String replacement) {
    return matcher(Pattern.compile(regex), text).replaceAll(replacement);
  }

  public static String replaceFirst(String text, String regex, String replacement) {
    return matcher(Pattern.compile(regex), text).replaceFirst(replacement);
  }

  public static String[] split(String text, String regex) {
    return split(text, regex, 0);
  }

  public static String[] split(String text, String regex, int limit) {
    return Pattern.compile(regex).split(new Counted(text), limit);
  }

  /** Text that can be read only so often. Steps are counted, so every machine gives up alike. */
  private static final class Counted implements CharSequence {
    private final CharSequence text;
    private long left;

    Counted(CharSequence text) {
      this.text = text;
      left = STEPS + Math.min(MOST_STEPS_FOR_LENGTH, (long) text.length() * text.length());
    }

    @Override
    public char charAt(int index) {
      if (--left < 0) {
        throw new IllegalArgumentException(
            "the regular expression backtracks too much on this text");
      }
      return text.charAt(index);
    }

    @Override
    public int length() {
      return text.length();
    }

    @Override
    public CharSequence subSequence(int start, int end) {
      return text.subSequence(start, end);
    }

    @Override
    public String toString() {
      return text.toString();
    }
  }
}
