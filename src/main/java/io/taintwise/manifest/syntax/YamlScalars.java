package io.taintwise.manifest.syntax;

import io.taintwise.manifest.syntax.Tokens.Token;
import io.taintwise.manifest.syntax.YamlTokens.Piece;
import java.math.BigDecimal;
import java.util.Set;
import java.util.regex.Pattern;

/** Types a plain YAML scalar as kubectl does, which follows YAML 1.1: {@code yes} is a boolean. */
final class YamlScalars {
  private static final Set<String> NULLS = Set.of("", "~", "null", "Null", "NULL");
  private static final Set<String> TRUE =
      Set.of("true", "True", "TRUE", "yes", "Yes", "YES", "on", "On", "ON", "y", "Y");
  private static final Set<String> FALSE =
      Set.of("false", "False", "FALSE", "no", "No", "NO", "off", "Off", "OFF", "n", "N");
  private static final Pattern RADIX = Pattern.compile("[-+]?0(x[0-9a-fA-F]{1,15}|o?[0-7]{1,20})");
  private static final Pattern DECIMAL =
      Pattern.compile("[-+]?(\\.[0-9]{1,40}|[0-9]{1,40}(\\.[0-9]{0,40})?)([eE][-+]?[0-9]{1,2})?");

  private YamlScalars() {}

  static Piece plain(String text, int line) {
    if (text.length() <= 5) {
      if (NULLS.contains(text)) {
        return new Piece(Token.NULL, text, line);
      }
      if (TRUE.contains(text) || FALSE.contains(text)) {
        return new Piece(Token.BOOLEAN, String.valueOf(TRUE.contains(text)), line);
      }
    }
    char first = text.charAt(0);
    if (first <= '9' && first >= '+') {
      String digits = text.replace("_", "");
      if (RADIX.matcher(digits).matches()) {
        return new Piece(Token.NUMBER, Long.decode(digits.replace("o", "")).toString(), line);
      }
      if (DECIMAL.matcher(digits).matches()) {
        return new Piece(Token.NUMBER, new BigDecimal(digits).toPlainString(), line);
      }
    }
    return new Piece(Token.TEXT, text, line);
  }
}
