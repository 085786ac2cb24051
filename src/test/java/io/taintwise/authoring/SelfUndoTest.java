package io.taintwise.authoring;

import static org.assertj.core.api.Assertions.assertThat;

import io.taintwise.authoring.check.Check;
import io.taintwise.rulebook.Sources;
import io.taintwise.testing.Fixtures;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SelfUndoTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      Tainted($n : target, $t : taint, taint.key == "k")         | TaintWish.remove($n, $t, "")              | 1 | 0
      Tainted($n : target, taint.key == "k")                     | TaintWish.remove($n, "k", NO_EXECUTE, "") | 1 | 0
      Node($n : ref) not Tainted(target == $n, taint.key == "k") | TaintWish.add($n, "k", NO_EXECUTE, "")    | 1 | 0
      Tainted($n : target)                                       | TaintWish.remove($n, "k", NO_EXECUTE, "") | 0 | 1
      Tainted($n : target, taint.key == "k", taint.effect == NO_SCHEDULE) | TaintWish.remove($n, "k", NO_EXECUTE, "") | 0 | 1
      $e : Eviction() not Keep(eviction == $e)                   | Keep.of($e, "")                           | 0 | 1
      $e : Eviction()                                            | Cap.of($e, "few", 1)                      | 0 | 1
      Tainted($n : target, taint.key == "other")                 | TaintWish.remove($n, "k", NO_EXECUTE, "") | 0 | 0
      $a : Pod() Pod(this != $a)                                 | Warning.aboutInput("")                    | 0 | 1
      GivenTaint($n : target, $t : taint)                        | TaintWish.remove($n, $t, "")              | 0 | 0
      """)
  void checkTellsOfARuleThatUndoesItselfAndTheRuleStillLoads(
      String when, String fact, int errors, int warnings) {
    Check check =
        Check.of(
            Fixtures.RULEBOOK,
            new Sources(
                true,
                List.of(
                    Fixtures.file(
                        "mine.drl",
                        "rule \"mine\" when " + when + " then insertLogical(" + fact + "); end")),
                List.of()));

    assertThat(check.rules()).as(check.errors().toString()).isNotNull();
    assertThat(check.errors()).hasSize(errors);
    assertThat(check.warnings())
        .filteredOn(each -> !each.message().startsWith("nothing removes"))
        .hasSize(warnings);
  }
}
