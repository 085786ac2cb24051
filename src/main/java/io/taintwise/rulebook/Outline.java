package io.taintwise.rulebook;

import io.taintwise.problem.Problem;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where a file's rules are. Found without Drools' parser, which a run from compiled rules never
 * loads.
 *
 * @param code the file's text with comments and the insides of strings blanked, so offsets stay
 *     true
 */
record Outline(SourceFile file, String code, List<RuleInfo> rules) {
  private static final String SUMMARY = "@summary";

  static Outline of(SourceFile file) {
    String text = file.text();
    String code = blank(text, true);
    List<RuleInfo> rules = new ArrayList<>();
    for (int start = word(code, "rule", 0); start < code.length(); ) {
      int then = word(code, "then", start);
      int when = Math.min(word(code, "when", start), then);
      int end = endAfter(code, then);
      int summary = code.indexOf(SUMMARY, start);
      rules.add(
          new RuleInfo(
              phrase(text, code, start + "rule".length()),
              summary >= 0 && summary < when ? phrase(text, code, summary + SUMMARY.length()) : "",
              file,
              start,
              when,
              then,
              end));
      start = word(code, "rule", end);
    }
    return new Outline(file, code, rules);
  }

  static String withoutComments(String text) {
    return blank(text, false);
  }

  @Nullable RuleInfo ruleAt(int offset) {
    return rules.stream()
        .filter(rule -> rule.start() <= offset && offset <= rule.end())
        .findFirst()
        .orElse(null);
  }

  Problem problemAt(int offset, String message) {
    RuleInfo rule = ruleAt(offset);
    return file.problemAt(offset, message).about(rule == null ? "" : rule.label(), "");
  }

  /** The code outside every rule, with offsets kept. */
  String topLevel() {
    char[] outside = code.toCharArray();
    rules.forEach(rule -> Arrays.fill(outside, rule.start(), rule.end(), ' '));
    return new String(outside);
  }

  /** Where the word next stands on its own, or the length of the code. */
  static int word(String code, String word, int from) {
    for (int at = code.indexOf(word, from); at >= 0; at = code.indexOf(word, at + 1)) {
      int after = at + word.length();
      if ((at == 0
              || !(Character.isJavaIdentifierPart(code.charAt(at - 1))
                  || code.charAt(at - 1) == '.'))
          && (after == code.length() || !Character.isJavaIdentifierPart(code.charAt(after)))) {
        return at;
      }
    }
    return code.length();
  }

  /** A Java variable may be called {@code end} too, but is then followed by an operator. */
  private static int endAfter(String code, int then) {
    int end = word(code, "end", then);
    while (end < code.length()) {
      int next = end + "end".length();
      while (next < code.length() && Character.isWhitespace(code.charAt(next))) {
        next++;
      }
      if (next == code.length() || Character.isLetter(code.charAt(next))) {
        break;
      }
      end = word(code, "end", next);
    }
    return end;
  }

  /** The quoted text or bare word that comes next. */
  private static String phrase(String text, String code, int from) {
    int start = from;
    while (start < code.length()
        && (Character.isWhitespace(code.charAt(start)) || code.charAt(start) == '(')) {
      start++;
    }
    if (start < code.length() && (code.charAt(start) == '"' || code.charAt(start) == '\'')) {
      int close = code.indexOf(code.charAt(start), start + 1);
      return text.substring(start + 1, close < 0 ? start + 1 : close).replace("\\\"", "\"");
    }
    int end = start;
    while (end < code.length() && Character.isJavaIdentifierPart(code.charAt(end))) {
      end++;
    }
    return text.substring(start, end);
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
