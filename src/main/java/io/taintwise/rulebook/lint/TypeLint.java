package io.taintwise.rulebook.lint;

import static java.util.Objects.requireNonNull;

import io.taintwise.fact.value.Quantity;
import io.taintwise.fact.value.Version;
import io.taintwise.problem.Problem;
import io.taintwise.rulebook.Outline;
import io.taintwise.rulebook.syntax.Comparison;
import io.taintwise.rulebook.syntax.RuleSyntax;
import io.taintwise.rulebook.syntax.Term;
import io.taintwise.rulebook.syntax.Terms;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Finds operators on the wrong type: a time that is compared with text, or {@code matches} on a
 * list. Drools compiles some of these, and gives no line for the rest.
 */
public record TypeLint(Terms terms, BiConsumer<Term, String> report) {
  private static final Map<Class<?>, String> EXAMPLES =
      Map.of(
          Instant.class, "Instant.parse(\"2026-03-01T12:00:00Z\")",
          Duration.class, "Duration.ofMinutes(5)",
          Quantity.class, "Quantity.of(\"4Gi\")",
          Version.class, "Version.of(\"1.30\")");
  private static final Pattern ARITHMETIC = Pattern.compile("\\s*[-+]");
  private static final Pattern MATCHES = Pattern.compile("\\s*(?:not\\s+)?matches\\b\\s*");
  private static final Pattern GLOB = Pattern.compile("^\\*|[-/:]\\*$");

  /** For a file that did not compile. */
  public static List<Problem> in(Outline outline) {
    List<Problem> problems = new ArrayList<>();
    for (RuleSyntax rule : RuleSyntax.in(outline.file())) {
      Terms terms = new Terms(rule, Terms.declaredIn(List.of(outline.file())));
      new TypeLint(terms, (term, message) -> problems.add(outline.problemAt(term.start(), message)))
          .check(Comparison.in(terms));
    }
    return problems;
  }

  void check(List<Comparison> comparisons) {
    for (Comparison comparison : comparisons) {
      comparison
          .bothWays()
          .filter(each -> clash(each.left().valueType(), each.right()))
          .findFirst()
          .ifPresent(
              each -> {
                Class<?> type = requireNonNull(each.left().valueType());
                report.accept(
                    each.left(),
                    "`"
                        + terms.textOf(each.left())
                        + "` is of type "
                        + type.getSimpleName()
                        + " and `"
                        + terms.textOf(each.right())
                        + "` is not; compare it with something like "
                        + EXAMPLES.get(type));
              });
    }
    terms.all().stream()
        .filter(
            term ->
                term.is(Instant.class)
                    && term.start() < terms.rule().then()
                    && terms.follows(ARITHMETIC, term.end()) != null)
        .forEach(
            term ->
                report.accept(
                    term,
                    "times have no `+` or `-`; write `now > $since.plus(Duration.ofMinutes(5))`"));
    terms.all().forEach(this::checkMatches);
  }

  private void checkMatches(Term term) {
    MatchResult operator = terms.follows(MATCHES, term.end());
    Term expression = operator == null ? null : terms.at(operator.end());
    if (operator != null && term.is(List.class)) {
      report.accept(
          term,
          "`matches` takes one text, and this is a list; bind it, then match `exists String(this matches \"…\") from $list`");
    } else if (expression != null
        && expression.form() == Term.Form.LITERAL
        && GLOB.matcher(expression.name()).find()) {
      report.accept(
          expression,
          "`matches` takes a regular expression; for any text, write `.*` in place of `*`");
    }
  }

  private static boolean clash(@Nullable Class<?> type, Term other) {
    Class<?> second = other.valueType();
    return type != null
        && second != null
        && EXAMPLES.containsKey(type)
        && !second.isAssignableFrom(type)
        && !other.name().equals("null");
  }
}
