package io.taintwise.rulebook;

import static java.util.stream.Collectors.joining;

import java.util.regex.Pattern;

/** Searches the text of a rule file without being misled by its comments and strings. */
public final class RuleText {
  private RuleText() {}

  /** The text with comments blanked. Offsets stay true. */
  public static String withoutComments(String text) {
    return blank(text, false);
  }

  /** The text with comments and the insides of strings blanked. Offsets stay true. */
  public static String code(String text) {
    return blank(text, true);
  }

  public static boolean hasWord(String code, String word) {
    return Pattern.compile("(?<![\\w$.])" + Pattern.quote(word) + "(?![\\w$])")
        .matcher(code)
        .find();
  }

  /** Finds this code, however it is spaced. */
  public static Pattern loosely(String code) {
    return Pattern.compile(
        "(?<![\\w$])"
            + Pattern.compile("[\\w$]+|\\S")
                .matcher(code)
                .results()
                .map(token -> Pattern.quote(token.group()))
                .collect(joining("\\s*"))
            + "(?![\\w$])");
  }

  private static String blank(String text, boolean strings) {
    char[] code = text.toCharArray();
    int at = 0;
    while (at < code.length) {
      char first = code[at];
      int end = at + 1;
      if (first == '"' || first == '\'') {
        while (end < code.length && code[end] != first && code[end] != '\n') {
          end += code[end] == '\\' ? 2 : 1;
        }
        if (strings) {
          erase(code, at + 1, end);
        }
        end++;
      } else if (first == '/' && (text.startsWith("//", at) || text.startsWith("/*", at))) {
        String closer = text.startsWith("//", at) ? "\n" : "*/";
        int close = text.indexOf(closer, at + 2);
        end = close < 0 ? code.length : close + closer.length();
        erase(code, at, end);
      }
      at = end;
    }
    return new String(code);
  }

  private static void erase(char[] code, int from, int to) {
    for (int at = from; at < Math.min(to, code.length); at++) {
      code[at] = code[at] == '\n' ? '\n' : ' ';
    }
  }
}
