package io.taintwise.authoring.check;

import io.taintwise.fact.Warning;
import io.taintwise.problem.Problem;
import io.taintwise.problem.Refusal;
import io.taintwise.report.Json;
import io.taintwise.report.ResultJson;
import io.taintwise.report.Terminal;
import io.taintwise.rulebook.JoinLint;
import io.taintwise.rulebook.RuleSet;
import io.taintwise.rulebook.Rulebook;
import io.taintwise.rulebook.Sources;
import java.io.PrintWriter;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What is wrong with a set of rules and policies.
 *
 * @param rules null when they did not load
 */
public record Check(@Nullable RuleSet rules, List<Problem> errors, List<Problem> warnings) {
  public static Check of(Rulebook rulebook, Sources sources) {
    try {
      RuleSet rules = rulebook.load(sources);
      Stream<Warning> read =
          rules.policies().objects().values().stream().flatMap(each -> each.warnings().stream());
      return new Check(
          rules,
          List.of(),
          Stream.of(
                  read.map(each -> Problem.of(each.message()).about(each.object(), each.field())),
                  new PolicyLint(rules).warnings().stream(),
                  JoinLint.warnings(rules).stream())
              .flatMap(each -> each)
              .toList());
    } catch (Refusal refusal) {
      Set<Problem> errors = new LinkedHashSet<>(refusal.problems());
      // Faulty policies stop a load before the rules are compiled.
      if (refusal.why() != Refusal.Cause.RULES && !sources.policies().isEmpty()) {
        errors.addAll(
            of(rulebook, new Sources(sources.builtIn(), sources.rules(), List.of())).errors());
      }
      return new Check(null, List.copyOf(errors), List.of());
    }
  }

  public Check alsoWarning(List<Problem> more) {
    return new Check(rules, errors, Stream.concat(warnings.stream(), more.stream()).toList());
  }

  public void print(PrintWriter out) {
    errors.forEach(error -> out.println(Terminal.problem(error)));
    warnings.forEach(warning -> out.println("warning: " + Terminal.problem(warning)));
    out.println(
        rules == null
            ? errors.size() + " error(s)"
            : rules.rules().size()
                + " rules ("
                + rules.authorsRules().size()
                + " of your own) and "
                + rules.policies().objects().size()
                + " policies load as revision "
                + rules.revision()
                + ", with "
                + warnings.size()
                + " warning(s)");
  }

  public Json.Body json() {
    return json ->
        json.put("revision", rules == null ? null : rules.revision())
            .each("errors", errors, ResultJson::problem)
            .each("warnings", warnings, ResultJson::problem);
  }
}
