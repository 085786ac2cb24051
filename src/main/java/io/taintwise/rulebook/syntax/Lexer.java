package io.taintwise.rulebook.syntax;

import io.taintwise.rulebook.SourceFile;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Splits a rule file into tokens, and drops its comments. */
public final class Lexer {
  private static final Set<String> PAIRS =
      Set.of("==", "!=", "<=", ">=", "&&", "||", "!.", "+=", "-=", "->", "::", ":=", "++", "--");
  private static final String ESCAPES = "nrt\\\"'";
  private static final String ESCAPED = "\n\r\t\\\"'";

  private final SourceFile file;
  private final String text;
  private final List<Token> tokens = new ArrayList<>();
  private int at;

  private Lexer(SourceFile file) {
    this.file = file;
    text = file.text();
  }

  /** The last token is the end of the file, or a fault. */
  public static List<Token> tokensOf(SourceFile file) {
    Lexer lexer = new Lexer(file);
    while (lexer.at < lexer.text.length()) {
      int start = lexer.at;
      String fault = lexer.readNext();
      if (!fault.isEmpty()) {
        lexer.add(Token.Kind.FAULT, fault, start);
        return lexer.tokens;
      }
    }
    int end = lexer.tokens.isEmpty() ? 0 : lexer.tokens.get(lexer.tokens.size() - 1).span().end();
    lexer.tokens.add(new Token(Token.Kind.END_OF_FILE, "", new Span(file, end, end)));
    return lexer.tokens;
  }

  /** Returns what is wrong, or nothing. */
  private String readNext() {
    int start = at;
    char first = text.charAt(at++);
    if (Character.isWhitespace(first) || Character.isSpaceChar(first)) {
      return "";
    } else if (first == '"' || first == '\'') {
      return readString(first, start);
    } else if (text.startsWith("//", start)) {
      int end = text.indexOf('\n', at);
      at = end < 0 ? text.length() : end;
    } else if (text.startsWith("/*", start)) {
      int end = text.indexOf("*/", at + 1);
      if (end < 0) {
        return "a comment is not closed";
      }
      at = end + 2;
    } else if (isWordPart(start)) {
      boolean number = isDigit(start);
      while (isWordPart(at) || (number && text.startsWith(".", at) && isDigit(at + 1))) {
        at++;
      }
      add(number ? Token.Kind.NUMBER : Token.Kind.WORD, text.substring(start, at), start);
    } else {
      if (at < text.length()
          && (PAIRS.contains(text.substring(start, at + 1)) || Character.isHighSurrogate(first))) {
        at++;
      }
      add(Token.Kind.SYMBOL, text.substring(start, at), start);
    }
    return "";
  }

  private String readString(char quote, int start) {
    StringBuilder value = new StringBuilder();
    while (at < text.length() && text.charAt(at) != '\n') {
      char letter = text.charAt(at++);
      if (letter == quote) {
        add(Token.Kind.STRING, value.toString(), start);
        return "";
      } else if (letter != '\\') {
        value.append(letter);
      } else if (at < text.length() && ESCAPES.indexOf(text.charAt(at)) >= 0) {
        value.append(ESCAPED.charAt(ESCAPES.indexOf(text.charAt(at++))));
      } else {
        return "a backslash in a string is written twice, as in \"a\\\\.b\"";
      }
    }
    return "a string is not closed";
  }

  private boolean isWordPart(int offset) {
    char letter = offset < text.length() ? text.charAt(offset) : ' ';
    return Character.isLetterOrDigit(letter) || letter == '_' || letter == '$';
  }

  private boolean isDigit(int offset) {
    return offset < text.length() && text.charAt(offset) >= '0' && text.charAt(offset) <= '9';
  }

  private void add(Token.Kind kind, String value, int start) {
    tokens.add(new Token(kind, value, new Span(file, start, at)));
  }
}
