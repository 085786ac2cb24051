package io.taintwise.authoring.test;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import io.taintwise.authoring.test.TestRun.Outcome;
import io.taintwise.problem.Problem;
import io.taintwise.report.ProblemJson;
import io.taintwise.report.Terminal;
import io.taintwise.rulebook.RuleInfo;
import java.io.PrintWriter;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.apache.commons.text.StringEscapeUtils;
import org.jspecify.annotations.Nullable;

/** A {@link TestRun} as text, JSON or JUnit XML. */
public final class TestReport {
  private TestReport() {}

  public static void print(PrintWriter out, TestRun run, boolean coverage) {
    for (Outcome outcome : run.outcomes()) {
      out.println(
          (outcome.passed() ? "ok    " : "FAIL  ")
              + Terminal.safe(outcome.name() + " (" + outcome.file() + ":" + outcome.line() + ")"));
      outcome.failures().forEach(failure -> out.print(written(failure).indent(6)));
    }
    long failed = run.outcomes().stream().filter(each -> !each.passed()).count();
    out.println(
        run.outcomes().isEmpty()
            ? run.failures().get(0)
            : "\n" + (run.outcomes().size() - failed) + " passed, " + failed + " failed");
    if (coverage) {
      int fired = run.counted() - run.unfired().size();
      out.println(
          "Coverage: "
              + fired
              + " of "
              + run.counted()
              + " rules fired ("
              + 100 * fired / Math.max(1, run.counted())
              + "%)");
      run.unfired()
          .forEach(
              rule ->
                  out.println(
                      "  not fired: "
                          + Terminal.safe(
                              rule.name() + " (" + rule.file().shown() + ":" + rule.line() + ")")));
    }
  }

  public static void print(PrintWriter out, MutationRun run) {
    out.println(
        "Mutation: the tests noticed "
            + (run.mutants() - run.unnoticed().size())
            + " of "
            + run.mutants()
            + " changes ("
            + run.caughtPercent()
            + "%)");
    run.unnoticed()
        .forEach(
            each ->
                out.println(
                    Terminal.safe(
                        "  %s:%d: %s: `%s` can be %s"
                            .formatted(
                                each.file(),
                                each.line(),
                                each.rule(),
                                each.constraint(),
                                each.change()))));
  }

  /** The JSON form of a run. {@code mutation} is null unless it was asked for. */
  public record RunJson(
      boolean passed,
      List<TestJson> tests,
      CoverageJson coverage,
      @Nullable MutationRun mutation) {}

  /** The JSON form of one test. */
  public record TestJson(
      String name, String file, int line, boolean passed, List<ProblemJson> failures) {}

  /** How many rules there are, and those that no test fired. */
  public record CoverageJson(int rules, List<String> notFired) {}

  public static RunJson json(TestRun run, @Nullable MutationRun mutation) {
    return new RunJson(
        run.passed(),
        run.outcomes().stream()
            .map(
                each ->
                    new TestJson(
                        each.name(),
                        each.file(),
                        each.line(),
                        each.passed(),
                        ProblemJson.all(each.failures())))
            .toList(),
        new CoverageJson(run.counted(), run.unfired().stream().map(RuleInfo::name).toList()),
        mutation);
  }

  public static String junit(TestRun run) {
    StringBuilder xml =
        new StringBuilder("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n");
    run.outcomes().stream()
        .collect(groupingBy(Outcome::file, TreeMap::new, Collectors.toList()))
        .forEach(
            (file, outcomes) -> {
              xml.append(
                  "  <testsuite name=\"%s\" tests=\"%d\" failures=\"%d\">\n"
                      .formatted(
                          xml(file),
                          outcomes.size(),
                          outcomes.stream().filter(each -> !each.passed()).count()));
              for (Outcome outcome : outcomes) {
                xml.append(
                    "    <testcase classname=\"%s\" name=\"%s\">"
                        .formatted(xml(file), xml(outcome.name())));
                if (!outcome.passed()) {
                  String failures =
                      outcome.failures().stream().map(TestReport::written).collect(joining("\n"));
                  xml.append(
                      "<failure message=\"%s\">%s</failure>"
                          .formatted(xml(failures.lines().findFirst().orElse("")), xml(failures)));
                }
                xml.append("</testcase>\n");
              }
              xml.append("  </testsuite>\n");
            });
    return xml + "</testsuites>\n";
  }

  /** A comparison has lines of its own. */
  private static String written(Problem failure) {
    return failure.excerpt().isEmpty()
        ? failure.toString().lines().map(Terminal::safe).collect(joining("\n"))
        : Terminal.problem(failure);
  }

  private static String xml(String text) {
    return StringEscapeUtils.escapeXml10(text);
  }
}
