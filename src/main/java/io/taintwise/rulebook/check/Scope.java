package io.taintwise.rulebook.check;

import io.taintwise.rulebook.syntax.Mistake;
import io.taintwise.rulebook.syntax.Span;
import io.taintwise.rulebook.syntax.Syntax;
import io.taintwise.rulebook.tree.Expr;
import io.taintwise.rulebook.tree.Op;
import io.taintwise.rulebook.tree.ValueType;
import java.util.LinkedHashMap;
import java.util.Map;
import org.apache.commons.lang3.mutable.MutableInt;
import org.jspecify.annotations.Nullable;

/**
 * The variables that one place in a rule or function can see, and the fact that its pattern is
 * looking at.
 */
final class Scope {
  /**
   * What a name stands for. {@code value} is null if its binding has an error, and {@code slot} is
   * null for a local.
   */
  private record Variable(@Nullable Expr value, @Nullable Integer slot) {}

  private final Map<String, Variable> variables;
  private final MutableInt locals;
  private @Nullable Expr fact;
  private int slot;

  Scope() {
    this(new LinkedHashMap<>(), new MutableInt(), 0);
  }

  private Scope(Map<String, Variable> variables, MutableInt locals, int slot) {
    this.variables = variables;
    this.locals = locals;
    this.slot = slot;
  }

  /** A scope whose own variables end with it. */
  Scope inner() {
    return new Scope(new LinkedHashMap<>(variables), locals, slot);
  }

  /** The fact of the pattern that is being checked; null outside one. */
  @Nullable Expr fact() {
    return fact;
  }

  void enterPattern(Expr own) {
    fact = own;
  }

  void endClause() {
    fact = null;
    slot++;
  }

  int slot() {
    return slot;
  }

  /** Names a value of the clause that is being checked. */
  void bind(Syntax name, @Nullable Expr value) {
    add(name, new Variable(value, slot));
  }

  /** Names a local, and returns its number. {@code type} is null if it has an error. */
  int declare(Syntax name, @Nullable ValueType type) {
    int number = newLocal();
    add(
        name,
        new Variable(type == null ? null : new Expr(Op.LOCAL, type, number, name.span()), null));
    return number;
  }

  int newLocal() {
    return locals.getAndIncrement();
  }

  private void add(Syntax name, Variable variable) {
    if (variables.putIfAbsent(name.text(), variable) != null) {
      throw name.span()
          .mistake(
              "`"
                  + name.text()
                  + "` is bound already; to compare with it, write `== "
                  + name.text()
                  + "`");
    }
  }

  /** Null if there is none of this name. */
  @Nullable Expr variable(String name, Span use) {
    Variable variable = variables.get(name);
    if (variable == null) {
      return null;
    }
    Expr value = variable.value();
    if (value == null) {
      throw Mistake.followingOn(use);
    }
    return variable.slot() == null
        ? value.at(use)
        : new Expr(
            Op.VARIABLE,
            value.type(),
            variable.slot() == slot ? null : variable.slot(),
            use,
            value);
  }

  /** Each sound variable, with what it stands for. */
  Map<String, Expr> variables() {
    Map<String, Expr> sound = new LinkedHashMap<>();
    variables.forEach(
        (name, variable) -> {
          if (variable.value() != null) {
            sound.put(name, variable.value());
          }
        });
    return sound;
  }
}
