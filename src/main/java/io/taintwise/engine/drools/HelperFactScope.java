package io.taintwise.engine.drools;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toSet;

import io.taintwise.rulebook.RuleInfo;
import io.taintwise.rulebook.RuleSet;
import io.taintwise.rulebook.RuleText;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Checks whether the helper facts that a rule inserts affect only the object that they are about.
 * When the rule throws, its fact is missing, and another rule may then release evictions that have
 * nothing to do with the faulty object.
 */
final class HelperFactScope {
  private static final String SUBJECT = "(?:workload(?:\\.ref)?|target)(?![\\w.])";
  private static final Pattern SUBJECT_VARIABLE =
      Pattern.compile("(\\$\\w+)\\s*:\\s*" + SUBJECT + "|\\b" + SUBJECT + "\\s*==\\s*(\\$\\w+)");
  private static final Pattern MADE = Pattern.compile("\\bnew\\s+(\\w+)");

  private HelperFactScope() {}

  /** Whether every rule that reads them joins them straight to an eviction's workload or target. */
  static boolean stayWithTheirObject(RuleInfo rule, RuleSet rules) {
    return readers(rule, rules)
        .allMatch(
            reader ->
                readers(reader, rules).findAny().isEmpty()
                    && patterns(reader, rule).allMatch(pattern -> joinsOnSubject(reader, pattern)));
  }

  private static Stream<RuleInfo> readers(RuleInfo rule, RuleSet rules) {
    return rules.authorsRules().stream()
        .map(rules.rules()::get)
        .filter(reader -> reader != null && patterns(reader, rule).findAny().isPresent());
  }

  /** The reader's patterns that match what the maker states, as text. */
  private static Stream<String> patterns(RuleInfo reader, RuleInfo maker) {
    Set<String> made =
        MADE.matcher(maker.file().text())
            .region(maker.then(), maker.end())
            .results()
            .map(each -> each.group(1))
            .collect(toSet());
    return reader.patterns().stream()
        .filter(pattern -> made.contains(pattern.name()))
        .map(pattern -> reader.file().text().substring(pattern.start(), pattern.end()));
  }

  private static boolean joinsOnSubject(RuleInfo reader, String pattern) {
    return reader.patterns().stream()
        .filter(each -> each.name().equals("Eviction"))
        .flatMap(
            each ->
                SUBJECT_VARIABLE
                    .matcher(reader.file().text())
                    .region(each.start(), each.end())
                    .results())
        .anyMatch(
            found -> RuleText.hasWord(pattern, requireNonNullElse(found.group(1), found.group(2))));
  }
}
