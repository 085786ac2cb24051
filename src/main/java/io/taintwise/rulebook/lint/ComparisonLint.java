package io.taintwise.rulebook.lint;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import io.taintwise.fact.object.Condition;
import io.taintwise.fact.object.Labelled;
import io.taintwise.fact.value.Effect;
import io.taintwise.fact.value.Ref;
import io.taintwise.fact.value.Taint;
import io.taintwise.manifest.kinds.Kinds;
import io.taintwise.rulebook.syntax.Comparison;
import io.taintwise.rulebook.syntax.Term;
import io.taintwise.rulebook.syntax.Terms;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;

/** Finds comparisons of things that are never equal, and of numbers that are still text. */
record ComparisonLint(Terms terms, BiConsumer<Term, String> report) {
  void check(List<Comparison> comparisons) {
    for (Comparison each : comparisons) {
      each.bothWays()
          .map(
              way ->
                  each.orders()
                      ? orderOfText(way.left(), way.right())
                      : neverEqual(way.left(), way.right()))
          .filter(message -> !message.isEmpty())
          .findFirst()
          .ifPresent(message -> report.accept(each.left(), message));
    }
  }

  private String neverEqual(Term one, Term other) {
    String first = "`" + terms.textOf(one) + "`";
    String second = "`" + terms.textOf(other) + "`";
    if (isObject(one) && other.is(Ref.class)) {
      return first
          + " is an object and "
          + second
          + " is a reference, so they are never equal; write `"
          + terms.textOf(one)
          + ".ref`";
    }
    if ((one.is(Ref.class) || isObject(one)) && other.is(String.class)) {
      return first
          + " is not text, so it never equals "
          + second
          + "; write `"
          + terms.textOf(one)
          + ".name`";
    }
    if (one.is(Taint.class) && other.is(String.class)) {
      return first
          + " is a taint, so it never equals the text "
          + second
          + "; compare its `key` or `value`";
    }
    if (one.is(String.class) && other.is(Effect.class)) {
      return first
          + " is text, so it never equals "
          + second
          + "; write NoSchedule, PreferNoSchedule or NoExecute in quotes";
    }
    if (one.kinds().isEmpty()
        || other.kinds().isEmpty()
        || !Collections.disjoint(one.kinds(), other.kinds())) {
      return "";
    }
    Term fact = one.origin().receiver();
    return first
        + " is always "
        + written(one.kinds())
        + " and "
        + second
        + " "
        + written(other.kinds())
        + ", so they never meet; "
        + (fact != null && fact.is(Condition.class) && other.kinds().contains("Pod")
            ? "a Condition is never a pod's. Write `Pod(ready == true)` or `Pod(condition(\"Ready\") == \"True\")`"
            : "join on a field of the same kind, such as a pod's `node` or an eviction's `workload.ref`");
  }

  private static boolean isObject(Term term) {
    Class<?> type = term.valueType();
    return type != null && Labelled.class.isAssignableFrom(type);
  }

  static String written(Set<String> kinds) {
    return kinds.equals(Kinds.kindsOfFactType("Workload"))
        ? "a workload"
        : "a "
            + kinds.stream()
                .map(kind -> kind.equals(Kinds.OTHER) ? "Resource" : kind)
                .sorted()
                .collect(joining(" or "));
  }

  private String orderOfText(Term one, Term other) {
    String cure =
        one.is(String.class) && one.form() != Term.Form.LITERAL ? cureFor(one.origin(), other) : "";
    return cure.isEmpty()
        ? ""
        : "`" + terms.textOf(one) + "` is text, in which \"10\" comes before \"5\"; " + cure;
  }

  /** Empty for two names, which may well be put in order to break a tie. */
  private static String cureFor(Term text, Term other) {
    Term map = text.receiver();
    String key = "(\"" + requireNonNullElse(text.argument(), "…") + "\")";
    if (map != null && map.isField("labels")) {
      return "write `labelNumber" + key + "`, or labelDuration or labelQuantity";
    }
    if (map != null && map.isField("annotations")) {
      return "write `annotationNumber"
          + key
          + "`, or annotationTime, annotationDuration or annotationQuantity";
    }
    if (text.isField("text")) {
      return key.contains("kubeletVersion")
          ? "write `kubeletVersion < Version.of(\"1.30\")`"
          : "write `number" + key + "`, or time, duration or quantity";
    }
    if (text.isField("value")) {
      return "put Integers.lenient(…) around it";
    }
    return other.form() == Term.Form.LITERAL ? "use `==`, or `matches`" : "";
  }
}
