package io.taintwise.rulebook.check;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.taintwise.fact.object.ApiObject;
import io.taintwise.fact.object.Pod;
import io.taintwise.fact.object.Workload;
import io.taintwise.fact.value.Resources;
import io.taintwise.fact.value.Taint;
import io.taintwise.problem.Spelling;
import io.taintwise.rulebook.syntax.Mistake;
import io.taintwise.rulebook.syntax.Span;
import io.taintwise.rulebook.tree.DeclaredType;
import io.taintwise.rulebook.tree.Expr;
import io.taintwise.rulebook.tree.JavaMember;
import io.taintwise.rulebook.tree.Op;
import io.taintwise.rulebook.tree.ValueType;
import java.lang.reflect.Field;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.function.Failable;
import org.jspecify.annotations.Nullable;

/** Looks up fields, methods and constructors, and words the error when there is none. */
final class Members {
  private static final String FACTS_ONLY =
      "a decision may depend only on the facts; for time, match `Clock`";
  private static final Map<String, String> REFUSED =
      Map.of(
          "Instant.now",
          FACTS_ONLY,
          "Math.random",
          FACTS_ONLY,
          "Instant.atZone",
          "for a time of day or a weekday, write `Clock(within(\"Mon-Fri 09:00-17:00\", \"Europe/Berlin\"))`",
          "Instant.atOffset",
          "for a time of day or a weekday, write `Clock(within(\"Mon-Fri 09:00-17:00\", \"Europe/Berlin\"))`",
          "String.format",
          "join text with `+`",
          "String.formatted",
          "join text with `+`",
          "String.charAt",
          "write `substring(…)` or `startsWith(…)`",
          "List.stream",
          "test items with `any(…)` or `all(…)`, or match them with `from`",
          "Set.stream",
          "test items with `any(…)` or `all(…)`, or match them with `from`");

  private Members() {}

  /** Null if the value has no such field. {@code empty} also finds {@code isEmpty}. */
  static @Nullable Expr field(Expr value, String name, Span span) {
    DeclaredType declared = value.type().declared();
    if (declared != null) {
      ValueType type = declared.fields().get(name);
      return type == null
          ? null
          : new Expr(
              Op.FIELD, type, List.copyOf(declared.fields().keySet()).indexOf(name), span, value);
    }
    List<JavaMember> found = Library.methods(value.type().raw(), name, true);
    if (found.size() == 1
        && found.get(0).isField()
        && found.get(0).isOfFact()
        && value.op() != Op.LITERAL) {
      // Most of all rules is this, and every command checks the shipped ones.
      return new Expr(
          Op.CALL,
          requireNonNull(Library.typeOf(found.get(0).resultType(), Map.of())),
          found.get(0),
          span,
          value);
    }
    return Overloads.call(
        found.isEmpty() && name.equals("empty")
            ? Library.methods(value.type().raw(), "isEmpty", true)
            : found,
        List.of(value),
        span);
  }

  static Expr method(Expr value, String name, List<Expr> arguments, Span span) {
    if (name.equals("equals") && arguments.size() == 1) {
      return Operators.equal(value, arguments.get(0), span);
    } else if (name.equals("toString") && arguments.isEmpty()) {
      return new Expr(Op.CONCATENATE, ValueType.TEXT, null, span, value);
    } else if (value.type().declared() != null && arguments.isEmpty()) {
      // Drools gives a declared type getters.
      Expr field = field(value, name, span);
      field =
          field != null
              ? field
              : field(value, StringUtils.uncapitalize(name.replaceFirst("^(get|is)", "")), span);
      if (field != null) {
        return field;
      }
    }
    List<JavaMember> candidates = Library.methods(value.type().raw(), name, true);
    if (candidates.isEmpty()) {
      throw unknown(value, "method", name, span);
    }
    return call(
        candidates,
        Stream.concat(Stream.of(value), arguments.stream()).toList(),
        value.type() + "." + name,
        span);
  }

  static Expr staticMethod(Class<?> type, String name, List<Expr> arguments, Span span) {
    List<JavaMember> candidates = Library.methods(type, name, false);
    if (candidates.isEmpty()) {
      throw unknown(
          type.getSimpleName(), "method", name, namesOf(Library.methods(type, false)), "", span);
    }
    return call(candidates, arguments, type.getSimpleName() + "." + name, span);
  }

  static Expr constant(Class<?> type, String name, Span span) {
    Map<String, Field> constants = Library.constants(type);
    Field field = constants.get(name);
    if (field == null) {
      throw unknown(type.getSimpleName(), "constant", name, constants.keySet(), "", span);
    }
    Object value = Failable.get(() -> field.get(null));
    return Expr.literal(
        value instanceof Integer narrow ? (Object) narrow.longValue() : value,
        requireNonNull(Library.typeOf(field.getGenericType(), Map.of())),
        span);
  }

  static Expr construct(ValueType type, List<Expr> arguments, Span span) {
    DeclaredType declared = type.declared();
    if (declared != null) {
      return new Expr(
          Op.NEW,
          type,
          null,
          span,
          converted(arguments, List.copyOf(declared.fields().values()), "new " + type, span));
    }
    List<JavaMember> candidates = Library.constructors(type.raw());
    if (candidates.isEmpty()) {
      throw span.mistake("`" + type + "` cannot be made with `new`");
    }
    return call(candidates, arguments, "new " + type, span);
  }

  /** The arguments of an author's function or type. */
  static List<Expr> converted(
      List<Expr> arguments, List<ValueType> parameters, String called, Span span) {
    if (arguments.size() != parameters.size()) {
      throw span.mistake(
          "`"
              + called
              + "` takes "
              + listed(parameters.stream())
              + ", not "
              + listed(arguments.stream().map(Expr::type)));
    }
    return IntStream.range(0, arguments.size())
        .mapToObj(index -> Overloads.converted(arguments.get(index), parameters.get(index)))
        .toList();
  }

  private static Expr call(
      List<JavaMember> candidates, List<Expr> operands, String called, Span span) {
    Expr call = Overloads.call(candidates, operands, span);
    if (call == null) {
      throw span.mistake(
          "`"
              + called
              + "` takes "
              + candidates.stream()
                  .map(Library::parametersOf)
                  .sorted()
                  .limit(5)
                  .collect(joining(" or "))
              + ", not "
              + listed(
                  operands.stream().skip(candidates.get(0).hasReceiver() ? 1 : 0).map(Expr::type))
              + (called.startsWith("Duration.of")
                  ? "; use a smaller unit, or multiply, as in Duration.ofHours(1) * 0.5"
                  : Overloads.roundingHint(operands)));
    }
    return call;
  }

  private static String listed(Stream<ValueType> types) {
    return types.map(ValueType::toString).collect(joining(", ", "(", ")"));
  }

  /** {@code what} is "field" or "method". */
  static Mistake unknown(Expr value, String what, String name, Span span) {
    ValueType type = value.type();
    List<JavaMember> all = Library.methods(type.raw(), true);
    if (namesOf(all).contains(name)) {
      return span.mistake(
          "`"
              + name
              + "` takes "
              + Library.methods(type.raw(), name, true).stream()
                  .map(Library::parametersOf)
                  .collect(joining(" or ")));
    }
    Collection<String> known =
        type.declared() != null
            ? type.declared().fields().keySet()
            : namesOf(
                what.equals("field") ? all.stream().filter(JavaMember::isField).toList() : all);
    return unknown(
        type.declared() != null ? type.toString() : ValueType.of(type.raw()).toString(),
        what,
        name,
        known,
        otherWayTo(value, what, name),
        span);
  }

  private static Mistake unknown(
      String type, String what, String name, Collection<String> known, String otherWay, Span span) {
    String refused = REFUSED.get(type + "." + name);
    if (refused != null) {
      return span.mistake("`" + type + "." + name + "` is not allowed: " + refused);
    }
    String advice = otherWay.isEmpty() ? Spelling.suggestion(name, known) : "; " + otherWay;
    return span.mistake(
        "`"
            + type
            + "` has no "
            + what
            + " `"
            + name
            + "`"
            + (advice.isEmpty() && !known.isEmpty()
                ? "; it has " + String.join(", ", known)
                : advice));
  }

  /** For a member that is no slip of the pen, and is reached another way. */
  private static String otherWayTo(Expr value, String what, String name) {
    ValueType type = value.type();
    if (type.is(ApiObject.class) && List.of("spec", "status", "metadata").contains(name)) {
      return "read it by path, as in `text(\"" + name + ".…\")`";
    } else if (type.is(Taint.class) && name.equals("timeAdded")) {
      return "that depends on the target, so match `Tainted(target == $target, taint == $taint, $added : timeAdded)`";
    } else if (type.is(Pod.class) && name.equals("limits")) {
      return "read them by path, as in `texts(\"spec.containers.resources.limits.memory\")`";
    } else if (type.raw() == Workload.class && !Library.methods(Pod.class, name, true).isEmpty()) {
      return "bind `$workload : workload`, then match `Pod(" + name + " …) from $workload`";
    } else if (type.is(Collection.class)
        && !Library.methods(type.argument(0).raw(), name, true).isEmpty()) {
      return "it has many values, so write `any("
          + value.span().text()
          + ")."
          + name
          + "` or `all(…)`";
    } else if (type.isFact() && name.matches("set[A-Z].*")) {
      return "facts never change, so give every field in `new " + type + "(…)`";
    }
    return (type.is(Map.class) || type.is(Resources.class)) && what.equals("field")
        ? "write `[\"" + name + "\"]`"
        : "";
  }

  private static List<String> namesOf(List<JavaMember> members) {
    return members.stream().map(JavaMember::name).distinct().sorted().toList();
  }
}
