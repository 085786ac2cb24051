package io.taintwise.rulebook.check;

import static java.util.Objects.requireNonNullElse;

import io.taintwise.fact.value.Effect;
import io.taintwise.fact.value.Resources;
import io.taintwise.problem.Spelling;
import io.taintwise.rulebook.syntax.Span;
import io.taintwise.rulebook.syntax.Syntax;
import io.taintwise.rulebook.syntax.Syntax.Kind;
import io.taintwise.rulebook.tree.Expr;
import io.taintwise.rulebook.tree.Fraction;
import io.taintwise.rulebook.tree.Op;
import io.taintwise.rulebook.tree.RuleFunction;
import io.taintwise.rulebook.tree.ValueType;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.lang3.EnumUtils;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.Strings;
import org.jspecify.annotations.Nullable;

/** Turns the syntax of a value or a test into a typed {@link Expr}. */
final class ExpressionChecker {
  private static final Set<String> CHANGING =
      Set.of("insert", "update", "modify", "delete", "retract");

  /**
   * A {@code !.}, {@code any} or {@code all}, which takes effect on the whole test that it stands
   * in.
   *
   * @param item the number of the local for each item; null for {@code !.}
   */
  private record Pending(Expr value, @Nullable Integer item, boolean all) {}

  private final Context context;
  private final Scope scope;
  private final boolean inConsequence;
  private final List<Pending> pending = new ArrayList<>();

  ExpressionChecker(Context context, Scope scope, boolean inConsequence) {
    this.context = context;
    this.scope = scope;
    this.inConsequence = inConsequence;
  }

  Expr test(Syntax syntax) {
    return Overloads.converted(value(syntax), ValueType.BOOLEAN);
  }

  /** A whole value or test, with each {@code !.}, {@code any} and {@code all} in it applied. */
  Expr value(Syntax syntax) {
    int outer = pending.size();
    Expr value = operand(syntax);
    while (pending.size() > outer) {
      value = applied(pending.remove(pending.size() - 1), value);
    }
    return value;
  }

  private Expr applied(Pending step, Expr value) {
    Span span = value.span();
    boolean isTest = value.type().is(Boolean.class);
    if (step.item() == null) {
      Expr present = Expr.isNotNull(step.value(), span.implied());
      return isTest
          ? Expr.test(Op.AND, span, present, value)
          : admitted(
              new Expr(
                  Op.CHOICE,
                  value.type(),
                  null,
                  span,
                  present,
                  value,
                  Expr.literal(null, ValueType.NULL, span)));
    } else if (!isTest) {
      throw span.markedAtStart()
          .mistake(
              "`any` and `all` belong in a test, as in `any(texts(\"spec.containers.image\")) matches \"db.*\"`; to name each item, match it with `from`");
    }
    Expr any =
        admitted(
            new Expr(
                Op.ANY,
                ValueType.BOOLEAN,
                step.item(),
                span,
                step.value(),
                step.all() ? Expr.test(Op.NOT, span, value) : value));
    return step.all() ? Expr.test(Op.NOT, span, any) : any;
  }

  private Expr operand(Syntax syntax) {
    return admitted(checked(syntax));
  }

  private Expr admitted(Expr expr) {
    Expr admitted = DeclaredTime.admitted(expr);
    if (admitted == null && !inConsequence) {
      throw DeclaredTime.undeclared(expr.span());
    }
    return requireNonNullElse(admitted, expr);
  }

  private List<Expr> operands(List<Syntax> all) {
    return all.stream().map(this::operand).toList();
  }

  private Expr checked(Syntax syntax) {
    Span span = syntax.span();
    return switch (syntax.kind()) {
      case STRING -> Expr.literal(syntax.text(), ValueType.TEXT, span);
      case NUMBER -> number(syntax);
      case NAME -> name(syntax);
      case FIELD, METHOD -> member(syntax);
      case CALL -> call(syntax);
      case NEW ->
          Members.construct(
              context.declarations().typeOf(syntax.part(0)), operands(syntax.partsFrom(1)), span);
      case INDEX -> index(operand(syntax.part(0)), operand(syntax.part(1)), span);
      case NULL_SAFE -> {
        Expr value = operand(syntax.part(0));
        pending.add(new Pending(value, null, false));
        yield value;
      }
      case GROUP ->
          syntax.part(0).kind() == Kind.INFIX && Operators.isComparison(syntax.part(0).text())
              ? value(syntax.part(0))
              : operand(syntax.part(0));
      case PREFIX ->
          syntax.text().equals("!")
              ? Expr.test(Op.NOT, span, test(syntax.part(0)))
              : Operators.arithmetic(
                  '*', Expr.literal(-1L, ValueType.WHOLE, span), operand(syntax.part(0)), span);
      case INFIX -> infix(syntax);
      case CHOICE ->
          choice(test(syntax.part(0)), value(syntax.part(1)), value(syntax.part(2)), span);
      case CAST ->
          cast(context.declarations().typeOf(syntax.part(0)), operand(syntax.part(1)), span);
      default -> throw span.mistake("a value belongs here");
    };
  }

  private static Expr number(Syntax syntax) {
    String digits = StringUtils.stripEnd(syntax.text().replace("_", ""), "lL");
    try {
      return digits.contains(".")
          ? Expr.literal(Fraction.parse(digits), ValueType.FRACTION, syntax.span())
          : Expr.literal(Long.valueOf(digits), ValueType.WHOLE, syntax.span());
    } catch (NumberFormatException odd) {
      throw syntax
          .span()
          .mistake(
              syntax.span().quoted()
                  + " is no number; write a duration like `Duration.ofMinutes(30)`, and a quantity like `Quantity.of(\"4Gi\")`");
    }
  }

  private Expr name(Syntax syntax) {
    String name = syntax.text();
    Span span = syntax.span();
    Expr fact = scope.fact();
    noteValueSite(span);
    if (name.equals("null") || name.equals("true") || name.equals("false")) {
      return name.equals("null")
          ? Expr.literal(null, ValueType.NULL, span)
          : Expr.literal(Boolean.valueOf(name), ValueType.BOOLEAN, span);
    } else if (fact != null && name.equals("this")) {
      return new Expr(Op.VARIABLE, fact.type(), null, span, fact);
    }
    Expr found = fact == null || name.startsWith("$") ? null : Members.field(fact, name, span);
    found = found != null ? found : scope.variable(name, span);
    if (found != null) {
      return found;
    } else if (EnumUtils.isValidEnum(Effect.class, name)) {
      return Members.constant(Effect.class, name, span);
    } else if (name.equals("drools") || name.equals("kcontext")) {
      throw span.mistake(
          "`"
              + name
              + "` is not allowed: a rule cannot reach the session; state facts with `insertLogical`");
    } else if (name.startsWith("$")
        || (fact == null && Character.isLowerCase(name.charAt(0)) && !name.contains("."))) {
      throw span.mistake(
          "`" + name + "` is not bound" + Spelling.suggestion(name, scope.variables().keySet()));
    } else if (fact != null && Character.isLowerCase(name.charAt(0)) && !name.contains(".")) {
      throw Members.unknown(fact, "field", name, span);
    }
    throw span.mistake(
        "`"
            + context.declarations().classNamed(name, span).getSimpleName()
            + "` is a type, and a value belongs here");
  }

  private void noteValueSite(Span span) {
    Expr fact = scope.fact();
    context.noteName(
        span,
        () ->
            new NameSite(
                NameSite.Place.VALUE,
                fact == null ? List.of() : Library.methods(fact.type().raw(), true),
                scope.variables()));
  }

  private Expr member(Syntax syntax) {
    String name = syntax.text();
    Span span = syntax.span();
    Class<?> type = typeNamedBy(syntax.part(0));
    if (type != null) {
      context.noteName(
          span,
          () -> new NameSite(NameSite.Place.AFTER_DOT, Library.methods(type, false), Map.of()));
      return syntax.kind() == Kind.FIELD
          ? Members.constant(type, name, span)
          : Members.staticMethod(type, name, operands(syntax.partsFrom(1)), span);
    }
    Expr value = operand(syntax.part(0));
    context.noteName(
        span,
        () ->
            new NameSite(
                NameSite.Place.AFTER_DOT, Library.methods(value.type().raw(), true), Map.of()));
    Expr found =
        syntax.kind() == Kind.FIELD
            ? Members.field(value, name, span)
            : Members.method(value, name, operands(syntax.partsFrom(1)), span);
    if (found == null) {
      throw Members.unknown(value, "field", name, span);
    }
    return found;
  }

  /** Null if it names a value. */
  private @Nullable Class<?> typeNamedBy(Syntax syntax) {
    String name = syntax.text();
    if (syntax.kind() == Kind.NAME) {
      noteValueSite(syntax.span());
      boolean isType =
          (Character.isUpperCase(name.charAt(0)) || name.contains("."))
              && !EnumUtils.isValidEnum(Effect.class, name)
              && scope.variable(name, syntax.span()) == null;
      return isType ? context.declarations().classNamed(name, syntax.span()) : null;
    }
    Class<?> outer =
        syntax.kind() == Kind.FIELD && Character.isUpperCase(name.charAt(0))
            ? typeNamedBy(syntax.part(0))
            : null;
    return outer == null || !ValueType.of(outer).isFact()
        ? null
        : Stream.of(outer.getClasses())
            .filter(inner -> inner.getSimpleName().equals(name))
            .findFirst()
            .orElse(null);
  }

  private Expr call(Syntax syntax) {
    String name = syntax.text();
    Span span = syntax.span();
    Expr fact = scope.fact();
    noteValueSite(span);
    if (CHANGING.contains(name)) {
      throw span.mistake(
          "`"
              + name
              + "` is not allowed: it leaves stale facts behind; use `insertLogical`, which is undone when the rule stops matching");
    } else if (name.equals("insertLogical")) {
      throw span.mistake("`insertLogical` is a statement of its own, after `then`");
    }
    List<Expr> arguments = operands(syntax.parts());
    RuleFunction function = context.declarations().functions().get(name);
    if (function != null) {
      return new Expr(
          Op.FUNCTION,
          function.result(),
          function,
          span,
          Members.converted(arguments, function.parameters(), name, span));
    } else if (name.equals("any") || name.equals("all")) {
      if (arguments.size() != 1 || !arguments.get(0).type().is(Collection.class)) {
        throw span.mistake(
            "`" + name + "` takes one list or set, such as `texts(\"spec.containers.image\")`");
      }
      int item = scope.newLocal();
      pending.add(new Pending(arguments.get(0), item, name.equals("all")));
      return new Expr(Op.LOCAL, arguments.get(0).type().argument(0), item, span);
    } else if (fact == null) {
      throw span.mistake(
          "there is no function `"
              + name
              + "`"
              + Spelling.suggestion(
                  name,
                  Stream.concat(
                          Stream.of("insertLogical"),
                          context.declarations().functions().keySet().stream())
                      .toList()));
    }
    return Members.method(fact, name, arguments, span);
  }

  private static Expr index(Expr container, Expr key, Span span) {
    if (!container.type().is(Map.class)
        && !container.type().is(List.class)
        && !container.type().is(Resources.class)) {
      throw span.mistake(
          "only a map, a list or amounts of resources have items in `[…]`, and this is of type "
              + container.type());
    }
    return Members.method(container, "get", List.of(key), span);
  }

  private Expr infix(Syntax syntax) {
    Span span = syntax.span();
    String operator = Strings.CS.removeStart(syntax.text(), "not ");
    if (operator.equals("&&") || operator.equals("||")) {
      return Expr.test(
          operator.equals("&&") ? Op.AND : Op.OR, span, test(syntax.part(0)), test(syntax.part(1)));
    }
    Expr left = operand(syntax.part(0));
    Expr result =
        switch (operator) {
          case "instanceof" ->
              new Expr(
                  Op.INSTANCE_OF,
                  ValueType.BOOLEAN,
                  cast(context.declarations().typeOf(syntax.part(1)), left, span).type(),
                  span,
                  left);
          case "in" ->
              new Expr(
                  Op.OR,
                  ValueType.BOOLEAN,
                  null,
                  span,
                  operands(syntax.partsFrom(1)).stream()
                      .map(item -> Operators.equal(left, item, span))
                      .toList());
          default -> Operators.apply(operator, left, operand(syntax.part(1)), span);
        };
    return operator.equals(syntax.text()) ? result : Expr.test(Op.NOT, span, result);
  }

  private static Expr choice(Expr test, Expr then, Expr otherwise, Span span) {
    ValueType type = requireNonNullElse(then.type().commonWith(otherwise.type()), ValueType.ANY);
    return new Expr(
        Op.CHOICE,
        type,
        null,
        span,
        test,
        Overloads.converted(then, type),
        Overloads.converted(otherwise, type));
  }

  private static Expr cast(ValueType type, Expr value, Span span) {
    if (!type.overlaps(value.type()) && !(type.isAmount() && value.type().isAmount())) {
      throw span.mistake(
          value.span().quoted() + " is of type " + value.type() + ", and never a " + type);
    } else if (!type.arguments().isEmpty() && !type.includes(value.type())) {
      throw span.mistake("the items of a collection cannot be cast; match them with `from`");
    }
    return new Expr(Op.CONVERT, type, null, span, value);
  }
}
