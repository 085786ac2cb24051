package io.taintwise.rulebook.tree;

import static java.util.Objects.requireNonNull;

import io.taintwise.fact.object.Clock;
import io.taintwise.rulebook.syntax.Span;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A value, test or statement of a rule, with its names looked up and its type known. */
public final class Expr {
  /** A variable stands for all that it is bound to, so a few bindings can make a huge tree. */
  private static final int LARGEST = 20_000;

  private static final int DEEPEST = 300;

  private final Op op;
  private final ValueType type;
  private final @Nullable Object detail;
  private final Expr[] operands;
  private final Span span;
  private final int size;
  private final int depth;
  private final boolean timeDependent;

  public Expr(Op op, ValueType type, @Nullable Object detail, Span span, List<Expr> operands) {
    this(op, type, detail, span, operands.toArray(new Expr[0]));
  }

  public Expr(Op op, ValueType type, @Nullable Object detail, Span span, Expr... operands) {
    this.op = op;
    this.type = type;
    this.detail = detail;
    this.operands = operands;
    this.span = span;
    int nodes = 1;
    int levels = 0;
    boolean timed = type.raw() == Clock.class;
    for (Expr operand : operands) {
      nodes += operand.size;
      levels = Math.max(levels, operand.depth + 1);
      timed |= operand.timeDependent;
      if (nodes > LARGEST || levels > DEEPEST) {
        throw span.mistake(
            "this is too long, with all that its variables stand for; state a part of it as a fact of its own");
      }
    }
    size = nodes;
    depth = levels;
    timeDependent = timed && op != Op.TIMED;
  }

  public static Expr literal(@Nullable Object value, ValueType type, Span span) {
    return new Expr(Op.LITERAL, type, value, span);
  }

  public static Expr test(Op op, Span span, Expr... operands) {
    return new Expr(op, ValueType.BOOLEAN, null, span, operands);
  }

  public static Expr isNotNull(Expr value, Span span) {
    return test(Op.NOT, span, test(Op.EQUAL, span, value, literal(null, ValueType.NULL, span)));
  }

  public Op op() {
    return op;
  }

  public ValueType type() {
    return type;
  }

  /** See {@link Op}. */
  public @Nullable Object detail() {
    return detail;
  }

  public <T> T detail(Class<T> expected) {
    return expected.cast(requireNonNull(detail));
  }

  public int arity() {
    return operands.length;
  }

  public Expr operand(int index) {
    return operands[index];
  }

  public List<Expr> operands() {
    return List.of(operands);
  }

  public Span span() {
    return span;
  }

  /** Whether it changes with the time, at moments that are not known. */
  public boolean isTimeDependent() {
    return timeDependent;
  }

  /** The same value, as written at another place. */
  public Expr at(Span other) {
    return new Expr(op, type, detail, other, operands);
  }

  /** Itself, or for a variable what that is bound to. */
  public Expr origin() {
    return op == Op.VARIABLE ? operands[0].origin() : this;
  }

  /** Its value if it is written-out text; otherwise null. */
  public @Nullable String text() {
    return origin().op == Op.LITERAL && origin().detail instanceof String text ? text : null;
  }

  /** The name of the field or method that gives it, or empty. */
  public String member() {
    return origin().detail instanceof JavaMember member ? member.name() : "";
  }

  /** Whether it is this field of a built-in fact. */
  public boolean isField(String name) {
    return origin().detail instanceof JavaMember member
        && member.isOfFact()
        && member.name().equals(name);
  }

  /** What its field is read from, or its method called on; null if it has no such thing. */
  public @Nullable Expr receiver() {
    return origin().detail instanceof JavaMember member && member.hasReceiver()
        ? origin().operands[0]
        : null;
  }

  /** Whether it is known to be missing at times, as a label or an unscheduled pod's node is. */
  public boolean mayBeNull() {
    Expr origin = origin();
    return origin.detail instanceof JavaMember member
        ? member.mayGiveNull()
        : origin.op == Op.ARITHMETIC
            ? origin.operands[0].mayBeNull() || origin.operands[1].mayBeNull()
            : origin.op == Op.LITERAL && origin.detail == null;
  }

  /** It and all that was written inside it, which leaves out what variables are bound to. */
  public List<Expr> parts() {
    List<Expr> parts = new ArrayList<>(List.of(this));
    for (int index = 0; index < parts.size(); index++) {
      if (parts.get(index).op != Op.VARIABLE) {
        Collections.addAll(parts, parts.get(index).operands);
      }
    }
    return parts;
  }

  /** The tests that must all hold for this one to. */
  public List<Expr> conjuncts() {
    return op != Op.AND
        ? List.of(this)
        : operands().stream().flatMap(each -> each.conjuncts().stream()).toList();
  }

  /** Whether it reads the fact that its own pattern is looking at. */
  public boolean readsOwnFact() {
    boolean reads = op == Op.THIS || op == Op.TOTAL;
    for (int index = 0; index < operands.length && !reads && !isBoundEarlier(); index++) {
      reads = operands[index].readsOwnFact();
    }
    return reads;
  }

  /** Whether it reads a fact that an earlier pattern matched. */
  public boolean readsEarlierFacts() {
    boolean reads = isBoundEarlier();
    for (int index = 0; index < operands.length && !reads; index++) {
      reads = operands[index].readsEarlierFacts();
    }
    return reads;
  }

  private boolean isBoundEarlier() {
    return op == Op.VARIABLE && detail != null;
  }

  /** Equal for two expressions that mean the same, whatever their variables are called. */
  public List<@Nullable Object> meaning() {
    List<@Nullable Object> meaning = new ArrayList<>();
    addMeaning(meaning);
    return meaning;
  }

  private void addMeaning(List<@Nullable Object> meaning) {
    if (op != Op.VARIABLE || detail != null) {
      Collections.addAll(meaning, op, type.raw(), type.declared(), detail, operands.length);
    }
    for (Expr operand : operands) {
      operand.addMeaning(meaning);
    }
  }
}
