package io.taintwise.authoring.test;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import io.taintwise.authoring.test.TestRun.Outcome;
import io.taintwise.problem.Problem;
import io.taintwise.report.ProblemJson;
import io.taintwise.report.Terminal;
import io.taintwise.rulebook.RuleInfo;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.commons.text.StringEscapeUtils;
import org.jspecify.annotations.Nullable;

/** A {@link TestRun} as text, JSON or JUnit XML. */
public final class TestReport {
  private TestReport() {}

  public static void print(PrintWriter out, TestRun run, boolean coverage) {
    for (Outcome outcome : run.outcomes()) {
      String status = outcome.passed() ? "ok    " : "FAIL  ";
      out.println(status + placed(outcome.name(), outcome.file(), outcome.line()));
      outcome.failures().forEach(failure -> out.print(written(failure).indent(6)));
    }
    long failed = failedIn(run.outcomes());
    String counts = "\n" + (run.outcomes().size() - failed) + " passed, " + failed + " failed";
    out.println(run.outcomes().isEmpty() ? run.failures().get(0) : counts);
    if (coverage) {
      int fired = run.counted() - run.unfired().size();
      int percent = 100 * fired / Math.max(1, run.counted());
      out.printf("Coverage: %s of %s rules fired (%s%%)%n", fired, run.counted(), percent);
      for (RuleInfo rule : run.unfired()) {
        out.println("  not fired: " + placed(rule.name(), rule.file().shown(), rule.line()));
      }
    }
  }

  public static void print(PrintWriter out, MutationRun run) {
    int noticed = run.mutants() - run.unnoticed().size();
    out.printf(
        "Mutation: the tests noticed %s of %s changes (%s%%)%n",
        noticed, run.mutants(), run.caughtPercent());
    for (MutationRun.Unnoticed each : run.unnoticed()) {
      String place = "  " + each.file() + ":" + each.line() + ": " + each.rule();
      out.println(Terminal.safe(place + ": `" + each.constraint() + "` can be " + each.change()));
    }
  }

  private static String placed(String name, String file, int line) {
    return Terminal.safe(name + " (" + file + ":" + line + ")");
  }

  private static long failedIn(List<Outcome> outcomes) {
    return outcomes.stream().filter(each -> !each.passed()).count();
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
    List<TestJson> tests = new ArrayList<>();
    for (Outcome each : run.outcomes()) {
      List<ProblemJson> failures = ProblemJson.all(each.failures());
      tests.add(new TestJson(each.name(), each.file(), each.line(), each.passed(), failures));
    }
    List<String> notFired = run.unfired().stream().map(RuleInfo::name).toList();
    return new RunJson(run.passed(), tests, new CoverageJson(run.counted(), notFired), mutation);
  }

  public static String junit(TestRun run) {
    StringBuilder xml =
        new StringBuilder("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n");
    Map<String, List<Outcome>> byFile =
        run.outcomes().stream().collect(groupingBy(Outcome::file, TreeMap::new, toList()));
    for (List<Outcome> outcomes : byFile.values()) {
      String file = xml(outcomes.get(0).file());
      xml.append(
          "  <testsuite name=\"%s\" tests=\"%d\" failures=\"%d\">\n"
              .formatted(file, outcomes.size(), failedIn(outcomes)));
      for (Outcome outcome : outcomes) {
        xml.append(
            "    <testcase classname=\"" + file + "\" name=\"" + xml(outcome.name()) + "\">");
        if (!outcome.passed()) {
          String failures =
              outcome.failures().stream().map(TestReport::written).collect(joining("\n"));
          String first = failures.lines().findFirst().orElse("");
          xml.append("<failure message=\"" + xml(first) + "\">" + xml(failures) + "</failure>");
        }
        xml.append("</testcase>\n");
      }
      xml.append("  </testsuite>\n");
    }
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
