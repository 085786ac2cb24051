package io.taintwise.rulebook.check;

import static java.util.Objects.requireNonNullElse;

import io.taintwise.fact.object.Clock;
import io.taintwise.fact.policy.RunOptions;
import io.taintwise.fact.policy.Settings;
import io.taintwise.rulebook.syntax.Mistake;
import io.taintwise.rulebook.syntax.Span;
import io.taintwise.rulebook.syntax.Syntax;
import io.taintwise.rulebook.syntax.Syntax.Kind;
import io.taintwise.rulebook.tree.Expr;
import io.taintwise.rulebook.tree.Op;
import io.taintwise.rulebook.tree.RuleFunction;
import io.taintwise.rulebook.tree.ValueType;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Checks what stands after {@code then}, and the bodies of functions. */
final class StatementChecker {
  /** The engine states the one fact of each. */
  private static final List<Class<?>> SINGLE =
      List.of(Clock.class, Settings.class, RunOptions.class);

  private final Context context;

  /** What the function gives; null after {@code then}. */
  private final @Nullable ValueType result;

  private StatementChecker(Context context, @Nullable ValueType result) {
    this.context = context;
    this.result = result;
  }

  static Expr consequence(Context context, Syntax block, Scope scope) {
    return new Expr(
        Op.CONCLUSIONS,
        ValueType.of(List.class),
        null,
        block.span(),
        new StatementChecker(context, null).block(block, scope));
  }

  static void function(Context context, Syntax syntax, RuleFunction function) {
    Scope scope = new Scope();
    for (int index = 0; index < function.parameters().size(); index++) {
      scope.declare(syntax.part(2 + index), function.parameters().get(index));
    }
    int before = context.mistakes();
    Expr body = new StatementChecker(context, function.result()).block(syntax.part(1), scope);
    if (context.mistakes() == before && !alwaysReturns(body)) {
      throw syntax.span().mistake("`" + function + "` may end without a `return`");
    }
    function.setBody(body);
  }

  private static boolean alwaysReturns(Expr statement) {
    return switch (statement.op()) {
      case BLOCK -> statement.operands().stream().anyMatch(StatementChecker::alwaysReturns);
      case CHOICE -> alwaysReturns(statement.operand(1)) && alwaysReturns(statement.operand(2));
      default -> statement.op() == Op.RETURN;
    };
  }

  private Expr block(Syntax block, Scope outer) {
    Scope scope = outer.inner();
    List<Expr> statements = new ArrayList<>();
    for (Syntax each : block.parts()) {
      context.attemptStep(() -> statements.add(statement(each, scope)));
    }
    return step(Op.BLOCK, null, block.span(), statements);
  }

  private Expr statement(Syntax syntax, Scope scope) {
    Span span = syntax.span();
    ExpressionChecker values = new ExpressionChecker(context, scope, result == null);
    return switch (syntax.kind()) {
      case BLOCK -> block(syntax, scope);
      case IF ->
          step(
              Op.CHOICE,
              null,
              span,
              List.of(
                  values.test(syntax.part(0)),
                  block(syntax.part(1), scope),
                  block(syntax.part(2), scope)));
      case LOCAL -> local(syntax, scope, values);
      case ASSIGN -> {
        Expr target = values.value(syntax.part(0));
        if (target.op() != Op.LOCAL) {
          throw span.mistake(
              "facts and their variables never change; only a local can be given a new value");
        }
        yield step(
            Op.ASSIGN,
            target.detail(),
            span,
            List.of(Overloads.converted(values.value(syntax.part(1)), target.type())));
      }
      case RETURN -> {
        if (result == null || syntax.parts().isEmpty()) {
          throw span.mistake(
              "`return` gives the value of a function; after `then`, write `if` around what you would skip");
        }
        yield step(
            Op.RETURN,
            null,
            span,
            List.of(Overloads.converted(values.value(syntax.part(0)), result)));
      }
      default -> stating(syntax, values);
    };
  }

  private Expr local(Syntax syntax, Scope scope, ExpressionChecker values) {
    ValueType written =
        syntax.part(0).text().equals("var")
            ? null
            : context.attempt(() -> context.declarations().typeOf(syntax.part(0)));
    Expr value =
        context.attempt(
            () ->
                written == null
                    ? values.value(syntax.part(1))
                    : Overloads.converted(values.value(syntax.part(1)), written));
    int number =
        scope.declare(syntax, value == null ? null : requireNonNullElse(written, value.type()));
    if (value == null) {
      throw Mistake.followingOn(syntax.span());
    }
    return step(Op.ASSIGN, number, syntax.span(), List.of(value));
  }

  private Expr stating(Syntax syntax, ExpressionChecker values) {
    Span span = syntax.span().markedAtStart();
    if (syntax.kind() != Kind.CALL || !syntax.text().equals("insertLogical") || result != null) {
      throw span.mistake(
          values.value(syntax).type().isFact()
              ? "this only makes a fact; state it with insertLogical(…)"
              : "this value is not used; `then` only states facts, with insertLogical(…)");
    }
    if (syntax.parts().size() != 1) {
      throw span.mistake("`insertLogical` takes one fact");
    }
    Expr fact = values.value(syntax.part(0));
    if (!fact.type().isFact() || SINGLE.contains(fact.type().raw())) {
      throw fact.span()
          .markedAtStart()
          .mistake(
              "a rule cannot state a value of type "
                  + fact.type()
                  + "; state a Keep, a Hold or the like, or a type that you `declare`");
    }
    return step(Op.STATE, null, span, List.of(fact));
  }

  private static Expr step(Op op, @Nullable Object detail, Span span, List<Expr> operands) {
    return new Expr(op, ValueType.NULL, detail, span, operands);
  }
}
