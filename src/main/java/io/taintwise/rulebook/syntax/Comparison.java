package io.taintwise.rulebook.syntax;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Two whole terms with an operator between them. Each item after {@code in} gives one with {@code
 * ==} or {@code !=}.
 */
public record Comparison(Term left, String operator, Term right) {
  private static final Pattern OPERATOR =
      Pattern.compile("\\s*(?:([=!<>]=|[<>])|(not\\s+)?in\\s*\\()\\s*");
  private static final Pattern NEXT_ITEM = Pattern.compile("\\s*,\\s*");
  private static final Pattern ENDS = Pattern.compile("\\s*(?:[,)&|;?]|$)");

  public static List<Comparison> in(Terms terms) {
    List<Comparison> found = new ArrayList<>();
    for (Term left : terms.all()) {
      MatchResult operator = terms.follows(OPERATOR, left.end());
      if (operator == null || isOperand(terms.rule().code(), left.start())) {
        continue;
      }
      boolean list = operator.group(1) == null;
      String written = !list ? operator.group(1) : operator.group(2) == null ? "==" : "!=";
      for (Term right = terms.at(operator.end());
          right != null && terms.follows(ENDS, right.end()) != null; ) {
        found.add(new Comparison(left, written, right));
        MatchResult next = list ? terms.follows(NEXT_ITEM, right.end()) : null;
        right = next == null ? null : terms.at(next.end());
      }
    }
    return found;
  }

  private static boolean isOperand(String code, int start) {
    int at = start - 1;
    while (at > 0 && Character.isWhitespace(code.charAt(at))) {
      at--;
    }
    return "+-*/%".indexOf(code.charAt(at)) >= 0;
  }

  /** Whether the operator is less than or greater than, with or without equality. */
  public boolean orders() {
    return operator.startsWith("<") || operator.startsWith(">");
  }

  /**
   * This comparison as written, and with its sides swapped. The operator is not mirrored, so use
   * this only where its direction does not matter.
   */
  public Stream<Comparison> bothWays() {
    return Stream.of(this, new Comparison(/* left= */ right, operator, /* right= */ left));
  }
}
