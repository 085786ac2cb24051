package io.taintwise.manifest.syntax;

import io.taintwise.fact.outcome.WarningCode;
import io.taintwise.manifest.syntax.Tokens.Token;
import io.taintwise.problem.Spelling;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A place in a document, which may be absent. A getter that meets the wrong type reports it and
 * answers as if the field were absent, so that one pass finds every problem.
 */
public record Field(
    @Nullable Value value,
    @Nullable Field parent,
    String key,
    int index,
    FieldProblems findings,
    Strictness strictness) {
  enum Strictness {
    STRICT,
    ADMITS_NEGATIVES,
    LENIENT
  }

  private static final Pattern NEGATIVE = Pattern.compile("\\s*-[0.]*[1-9]");

  public static Field root(Value value, FieldProblems findings) {
    return new Field(value, null, "", -1, findings, Strictness.STRICT);
  }

  /** A root for a look at a document whose faults are of no interest. */
  public static Field quiet(Value value) {
    return root(value, new FieldProblems(""));
  }

  /** This field of another tool's document, where an error here or below is only a warning. */
  public Field lenient() {
    return new Field(value, parent, key, index, findings, Strictness.LENIENT);
  }

  /** This field, where an API server may serve a negative number here or below. One is ignored. */
  public Field admittingNegatives() {
    return new Field(value, parent, key, index, findings, Strictness.ADMITS_NEGATIVES);
  }

  /** This field, with what is wrong here or below kept apart. */
  public Field reportingTo(FieldProblems others) {
    return new Field(value, parent, key, index, others, strictness);
  }

  /** This field with another value: the one that was parsed from its text. */
  public Field holding(@Nullable Value parsed) {
    return new Field(parsed, parent, key, index, findings, strictness);
  }

  public boolean present() {
    return value != null && value.type() != Token.NULL;
  }

  public boolean is(Token type) {
    return value != null && value.type() == type;
  }

  public int line() {
    return value != null ? value.line() : parent != null ? parent.line() : 0;
  }

  public String path() {
    String above = parent == null ? "" : parent.path();
    return index >= 0 ? above + "[" + index + "]" : above.isEmpty() ? key : above + "." + key;
  }

  public void error(String message) {
    if (strictness == Strictness.LENIENT) {
      findings.ignore(path(), message);
    } else {
      findings.error(line(), path(), message);
    }
  }

  public void warn(WarningCode code, String message) {
    findings.warn(code, path(), message);
  }

  /** Reports a number, quantity or percentage below zero, and returns whether it is one. */
  public boolean reportNegative() {
    if (value == null || !NEGATIVE.matcher(value.text()).lookingAt()) {
      return false;
    }
    (strictness == Strictness.ADMITS_NEGATIVES ? lenient() : this).error("must not be negative");
    return true;
  }

  /** Refuses a list that is longer than {@link Limits#MATCHED_ENTRIES}, unless it was stored. */
  public Field bounded(String entries) {
    if (value != null && value.type() == Token.LIST && value.size() > Limits.MATCHED_ENTRIES) {
      String limit = ", and the limit is " + Limits.MATCHED_ENTRIES;
      findings.addPastLimit(line(), path(), "has " + value.size() + " " + entries + limit);
    }
    return this;
  }

  public Field required() {
    if (!present()) {
      error("is required");
    }
    return this;
  }

  public Field get(String name) {
    Value map = typed(Token.MAP);
    return new Field(map == null ? null : map.get(name), this, name, -1, findings, strictness);
  }

  /** The field that these keys lead to, each one level further down. */
  public Field at(String... names) {
    Field field = this;
    for (String name : names) {
      field = field.get(name);
    }
    return field;
  }

  public List<Field> items() {
    return children(typed(Token.LIST));
  }

  public List<Field> entries() {
    return children(typed(Token.MAP));
  }

  private List<Field> children(@Nullable Value container) {
    if (container == null) {
      return List.of();
    }
    boolean map = container.type() == Token.MAP;
    List<Field> children = new ArrayList<>(container.size());
    for (int at = 0; at < container.size(); at++) {
      String name = map ? container.key(at) : "";
      children.add(new Field(container.item(at), this, name, map ? -1 : at, findings, strictness));
    }
    return children;
  }

  /** Reads each item of a list. */
  public <T> List<T> each(Function<Field, T> reader) {
    List<Field> items = items();
    if (items.isEmpty()) {
      return List.of();
    }
    List<T> read = new ArrayList<>(items.size());
    for (Field item : items) {
      read.add(reader.apply(item));
    }
    return List.copyOf(read);
  }

  /** Empty when absent. */
  public String text() {
    Value text = typed(Token.TEXT);
    return text == null ? "" : text.text();
  }

  public String textOr(String fallback) {
    return text().isEmpty() ? fallback : text();
  }

  /** A string or a number, as written; empty when absent. */
  public String scalar() {
    return value != null && value.type() == Token.NUMBER ? value.text() : text();
  }

  public List<String> texts() {
    return each(Field::text);
  }

  public Map<String, String> textMap() {
    List<Field> entries = entries();
    if (entries.isEmpty()) {
      return Map.of();
    }
    Map<String, String> map = new TreeMap<>();
    for (Field entry : entries) {
      map.put(entry.key, entry.text());
    }
    return Collections.unmodifiableMap(map);
  }

  /** One of these words, or empty when absent. */
  public String oneOf(Collection<String> words) {
    String word = text();
    if (is(Token.TEXT) && !words.contains(word)) {
      String suggestion = Spelling.suggestion(word, words);
      error("`" + word + "` is not one of " + String.join(", ", words) + suggestion);
    }
    return word;
  }

  public String oneOf(String... words) {
    return oneOf(Arrays.asList(words));
  }

  /** False when absent. */
  public boolean flag() {
    Value flag = typed(Token.BOOLEAN);
    return flag != null && flag.text().equals("true");
  }

  public @Nullable Long integer() {
    Value number = typed(Token.NUMBER);
    try {
      return number == null ? null : (Long) new BigDecimal(number.text()).longValueExact();
    } catch (ArithmeticException | NumberFormatException notWhole) {
      error("must be a whole number that fits 64 bits");
      return null;
    }
  }

  /** An integer from 0 to the greatest of 32 bits, or the fallback. */
  public long countOr(long fallback) {
    Long count = count();
    if (count != null && count > Integer.MAX_VALUE) {
      error("must be from 0 to " + Integer.MAX_VALUE);
    }
    return count == null || count < 0 || count > Integer.MAX_VALUE ? fallback : count;
  }

  /** An integer that is not negative. */
  public @Nullable Long count() {
    Long count = integer();
    if (count != null && count < 0) {
      reportNegative();
    }
    return count;
  }

  /**
   * Reads a string with a parser that throws {@link IllegalArgumentException}; null when absent or
   * wrong.
   */
  public <T> @Nullable T parsed(Function<String, T> parser) {
    Value text = typed(Token.TEXT);
    try {
      return text == null ? null : parser.apply(text.text());
    } catch (IllegalArgumentException wrong) {
      error(String.valueOf(wrong.getMessage()));
      return null;
    }
  }

  /** Refuses every key but these. */
  public Field only(String... names) {
    List<String> known = List.of(names);
    for (Field entry : entries()) {
      if (!known.contains(entry.key)) {
        String hint = Spelling.suggestion(entry.key, known);
        hint = hint.isEmpty() ? "; those here are " + String.join(", ", known) : hint;
        entry.error("is not a known field" + hint);
      }
    }
    return this;
  }

  /** Warns of every key but these. */
  public void warnOfOthers(String message, String... names) {
    List<String> known = List.of(names);
    for (Field entry : entries()) {
      if (!known.contains(entry.key)) {
        entry.warn(WarningCode.UNKNOWN_FIELD, message + Spelling.suggestion(entry.key, known));
      }
    }
  }

  /** Reports each key, at any depth, that its map already has. */
  public void repeatedKeys(Consumer<Field> report) {
    Set<String> seen = new HashSet<>();
    for (Field child : children(value)) {
      if (child.index < 0 && !seen.add(child.key)) {
        report.accept(child);
      }
      child.repeatedKeys(report);
    }
  }

  private @Nullable Value typed(Token type) {
    if (value == null || value.type() == type) {
      return value;
    }
    if (value.type() != Token.NULL) {
      boolean unquoted = type == Token.TEXT && (is(Token.BOOLEAN) || is(Token.NUMBER));
      String hint = unquoted ? "; put it in quotes" : "";
      error("must be " + inWords(type) + ", not " + inWords(value.type()) + hint);
    }
    return null;
  }

  private static String inWords(Token type) {
    return switch (type) {
      case MAP -> "an object";
      case LIST -> "a list";
      case NUMBER -> "a number";
      case BOOLEAN -> "a boolean";
      default -> "a string";
    };
  }
}
