package io.taintwise.engine.drools;

import static java.util.stream.Collectors.toSet;

import io.taintwise.fact.outcome.Eviction;
import io.taintwise.rulebook.RuleInfo;
import io.taintwise.rulebook.RuleSet;
import io.taintwise.rulebook.tree.Clause;
import io.taintwise.rulebook.tree.Expr;
import io.taintwise.rulebook.tree.Op;
import io.taintwise.rulebook.tree.ValueType;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Checks whether the helper facts that a rule inserts affect only the object that they are about.
 * When the rule throws, its fact is missing, and another rule may then release evictions that have
 * nothing to do with the faulty object.
 */
final class HelperFactScope {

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
    return rules.authorsRulesInOrder().stream()
        .filter(reader -> patterns(reader, rule).findAny().isPresent());
  }

  /** The reader's patterns that match a helper fact of the maker's. */
  private static Stream<Clause.Match> patterns(RuleInfo reader, RuleInfo maker) {
    Set<ValueType> made =
        maker
            .statedTypes()
            .filter(type -> !type.raw().getPackage().equals(Eviction.class.getPackage()))
            .collect(toSet());
    return reader.patterns().filter(pattern -> made.contains(pattern.type()));
  }

  private static boolean joinsOnSubject(RuleInfo reader, Clause.Match pattern) {
    Set<List<@Nullable Object>> equalToSubject =
        reader
            .patterns()
            .flatMap(each -> each.conjuncts().stream())
            .filter(test -> test.op() == Op.EQUAL && isSubject(test.operand(0)))
            .map(test -> test.operand(1).meaning())
            .collect(toSet());
    return pattern.conjuncts().stream()
        .filter(test -> test.op() == Op.EQUAL)
        .flatMap(test -> test.operands().stream())
        .anyMatch(
            side ->
                side.readsEarlierFacts()
                    && (isSubject(side) || equalToSubject.contains(side.meaning())));
  }

  private static boolean isSubject(Expr value) {
    Expr owner = value.receiver();
    return owner != null
        && (value.isField("ref")
            ? isSubject(owner)
            : owner.type().is(Eviction.class)
                && (value.isField("workload") || value.isField("target")));
  }
}
