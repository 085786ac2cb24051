package io.taintwise.authoring.test;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import io.taintwise.problem.Refusal;
import io.taintwise.rulebook.RuleInfo;
import io.taintwise.rulebook.RuleText;
import io.taintwise.rulebook.compile.mutation.MutableRules;
import io.taintwise.rulebook.compile.mutation.Mutant;
import io.taintwise.rulebook.compile.mutation.Probe;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/**
 * What came of dropping and negating each constraint of the rules under test, one at a time.
 *
 * @param unnoticed the changes after which every test still passed, by file and line
 */
public record MutationRun(int mutants, List<Unnoticed> unnoticed) {
  /** A mutant that no test caught. {@code change} is "dropped" or "negated". */
  public record Unnoticed(String file, int line, String rule, String constraint, String change) {}

  private record Watched(RuleTest test, Probe probe) {}

  /** The suite must pass as it is. {@code progress} hears of each mutant that is done. */
  public static MutationRun of(TestRunner plain, TestSuite suite, Runnable progress) {
    Map<String, RuleInfo> rules =
        plain.rulesUnderTest().stream().collect(toMap(RuleInfo::name, rule -> rule));
    MutableRules mutable = new MutableRules(rules::containsKey);
    TestRunner runner = plain.with(mutable);
    List<Watched> tests = suite.tests().parallelStream().map(test -> watch(runner, test)).toList();
    List<Mutant.Site> sites = mutable.sites();
    List<Mutant> mutants =
        sites.stream()
            .flatMap(site -> Stream.of(new Mutant(site, false), new Mutant(site, true)))
            .toList();
    Function<Mutant, Stream<Unnoticed>> trial =
        mutant -> {
          RuleInfo rule = requireNonNull(rules.get(mutant.site().rule()));
          boolean noticed = isNoticed(mutant, rule, runner, tests);
          progress.run();
          return noticed ? Stream.empty() : Stream.of(placed(mutant, rule, sites));
        };
    Comparator<Unnoticed> byLine = comparing(Unnoticed::file).thenComparing(Unnoticed::line);
    return new MutationRun(
        mutants.size(), mutants.parallelStream().flatMap(trial).sorted(byLine).toList());
  }

  /** The share of mutants that made a test fail, in percent, rounded down. */
  public int caughtPercent() {
    return mutants == 0 ? 100 : 100 * (mutants - unnoticed.size()) / mutants;
  }

  private static Watched watch(TestRunner runner, RuleTest test) {
    Probe probe = Probe.watching();
    TestRun.Outcome outcome = probe.during(() -> runner.run(test));
    if (!outcome.passed()) {
      // It would seem to notice every mutant.
      throw new Refusal(Refusal.Cause.RULES, outcome.failures());
    }
    return new Watched(test, probe);
  }

  /** The tests beside the rule go first, since one failure is enough. */
  private static boolean isNoticed(
      Mutant mutant, RuleInfo rule, TestRunner runner, List<Watched> tests) {
    String beside = rule.file().path().replaceFirst("\\.drl$", ".test.yaml");
    return tests.stream()
        .filter(each -> each.probe().hasReached(mutant))
        .sorted(comparing(each -> !each.test().file().endsWith(beside)))
        .anyMatch(each -> each.probe().applying(mutant).during(() -> fails(runner, each.test())));
  }

  private static boolean fails(TestRunner runner, RuleTest test) {
    try {
      return !runner.run(test).passed();
    } catch (RuntimeException brokenByMutant) {
      return true;
    }
  }

  /** Drools keeps a constraint's text, but not its place. */
  private static Unnoticed placed(Mutant mutant, RuleInfo rule, List<Mutant.Site> sites) {
    Mutant.Site site = mutant.site();
    long earlier =
        sites.stream()
            .filter(each -> each.rule().equals(site.rule()) && each.text().equals(site.text()))
            .filter(each -> each.position() < site.position())
            .count();
    int offset =
        RuleText.loosely(site.text())
            .matcher(RuleText.withoutComments(rule.file().text()))
            .region(rule.when(), rule.then())
            .results()
            .skip(earlier)
            .findFirst()
            .map(MatchResult::start)
            .orElse(rule.start());
    return new Unnoticed(
        rule.file().shown(),
        rule.file().lineAt(offset),
        rule.name(),
        StringUtils.normalizeSpace(site.text()),
        mutant.negated() ? "negated" : "dropped");
  }
}
