package io.taintwise.rulebook.lint;

import io.taintwise.rulebook.syntax.Comparison;
import io.taintwise.rulebook.syntax.FactPattern;
import io.taintwise.rulebook.syntax.RuleSyntax;
import io.taintwise.rulebook.syntax.Term;
import io.taintwise.rulebook.syntax.Terms;
import java.lang.reflect.Executable;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds a value that may be null, is never tested, and is used where null throws. */
record NullLint(Terms terms, List<Comparison> comparisons, BiConsumer<Term, String> report) {
  private static final Pattern OPENING = Pattern.compile("\\s*\\(");
  private static final Pattern SAFE_STEP = Pattern.compile("\\s*!\\.");
  private static final Pattern ARITHMETIC = Pattern.compile("\\s*[-*/%]");

  void check() {
    List<Term> all = terms.all();
    Set<Object> told = new HashSet<>();
    Stream.of(
            all.stream()
                .flatMap(Term::withReceivers)
                .map(Term::receiver)
                .filter(Objects::nonNull)
                .filter(each -> terms.follows(SAFE_STEP, each.end()) == null),
            all.stream().filter(each -> terms.follows(ARITHMETIC, each.end()) != null),
            all.stream().flatMap(Term::withReceivers).flatMap(this::requiredArguments))
        .flatMap(each -> each)
        .filter(each -> each.mayBeNull() && !isTested(each) && told.add(identity(each)))
        .forEach(
            each ->
                report.accept(
                    each,
                    "`"
                        + terms.textOf(each)
                        + "` may be null, and the rule would then fail; add `"
                        + terms.textOf(each.origin()).replace("()", "")
                        + " != null` before it is used"));
  }

  /** A test of a pod's controller, its kind or its reference holds for all three. */
  private static List<Object> identity(Term term) {
    return List.of(
        term.origin().name().replaceFirst("^controller(Kind|Ref)$", "controller"),
        String.valueOf(term.origin().argument()));
  }

  /** Null passes {@code !=} with a value, and fails any other comparison with one. */
  private boolean isTested(Term term) {
    return comparisons.stream()
        .flatMap(Comparison::bothWays)
        .anyMatch(
            each ->
                identity(each.left()).equals(identity(term))
                    && !isNegated(each.left())
                    && (each.right().name().equals("null") || !each.operator().equals("!=")));
  }

  private boolean isNegated(Term term) {
    FactPattern pattern = terms.rule().patternAt(term.start());
    return pattern != null && pattern.negated() && term.form() == Term.Form.VARIABLE;
  }

  private Stream<Term> requiredArguments(Term call) {
    Term receiver = call.receiver();
    Class<?> owner =
        call.form() == Term.Form.TYPE
            ? call.valueType()
            : receiver == null ? null : receiver.valueType();
    int name =
        call.form() == Term.Form.TYPE || receiver == null
            ? call.start()
            : terms.rule().code().indexOf(call.name(), receiver.end());
    MatchResult opening =
        owner == null || call.form() == Term.Form.INDEX
            ? null
            : terms.follows(OPENING, name + call.name().length());
    if (owner == null
        || opening == null
        || terms.rule().patterns().stream().anyMatch(each -> each.open() == opening.end())) {
      return Stream.empty();
    }
    List<Optional<Term>> arguments = argumentsAt(opening.end());
    List<Executable> forms =
        Stream.<Executable>concat(
                call.form() == Term.Form.TYPE ? Stream.of(owner.getConstructors()) : Stream.empty(),
                Stream.of(owner.getMethods())
                    .filter(each -> each.getName().equals(call.name()) && !each.isBridge()))
            .filter(each -> each.getParameterCount() == arguments.size())
            .toList();
    return IntStream.range(0, forms.isEmpty() ? 0 : arguments.size())
        .filter(
            at ->
                forms.stream()
                    .noneMatch(
                        form ->
                            form.getParameterTypes()[at] == Object.class
                                || form.getAnnotatedParameterTypes()[at].isAnnotationPresent(
                                    Nullable.class)))
        .mapToObj(arguments::get)
        .flatMap(Optional::stream);
  }

  /** An argument that is more than one term is empty. */
  private List<Optional<Term>> argumentsAt(int open) {
    String code = terms.rule().code();
    int close = RuleSyntax.closing(code, open, terms.rule().end());
    List<Optional<Term>> arguments = new ArrayList<>();
    int start = open;
    for (int at = open; at <= close && at < code.length(); at++) {
      if (at == close || code.charAt(at) == ',') {
        String text = code.substring(start, at);
        int end = start + text.stripTrailing().length();
        arguments.add(
            Optional.ofNullable(terms.at(at - text.stripLeading().length()))
                .filter(term -> term.end() == end));
        start = at + 1;
      } else if ("([".indexOf(code.charAt(at)) >= 0) {
        at = Math.min(close - 1, RuleSyntax.closing(code, at + 1, close));
      }
    }
    return arguments;
  }
}
