package io.taintwise.released;

import static io.taintwise.testing.Fixtures.node;
import static io.taintwise.testing.Fixtures.pod;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.taintwise.engine.Action;
import io.taintwise.engine.Decision;
import io.taintwise.engine.Result;
import io.taintwise.fact.outcome.Warning;
import io.taintwise.rulebook.Sources;
import io.taintwise.testing.Fixtures;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReleasedFactsTest {
  private static final String FLEET = node("a", "{key: k, effect: NoExecute}") + pod("p", "a", "");

  private static Result evaluate(String rule) {
    return Fixtures.evaluate(
        Fixtures.RULEBOOK.load(
            new Sources(true, List.of(Fixtures.file("mine.drl", rule)), List.of())),
        FLEET);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
    import io.taintwise.fact.Eviction;                                 | write just `Eviction`
    rule "mine" when Room() then insertLogical(new BudgetsInUse()); end | state a DestinationWanted
    """)
  void aNameThatIsGoneGivesItsUpgradeStep(String rule, String step) {
    assertThatThrownBy(() -> evaluate(rule)).hasMessageContaining(step);
  }

  /** To the compiler, a name that is a fact today is no different from one that becomes a fact. */
  @Test
  void aTeamsDeclarationWinsOverAFactOfItsName() {
    String declaration = "declare Exposed name : String @key end";
    Result result =
        evaluate(
            declaration
                + """

        rule "see" when Node($n : name) then insertLogical(new Exposed($n)); end
        rule "say" when Exposed($n : name) then insertLogical(Warning.aboutInput("saw " + $n)); end
        """);
    assertThat(result.warnings()).containsExactly(Warning.aboutInput("saw a"));
    assertThat(result.decisions()).extracting(Decision::action).containsExactly(Action.EVICT);
  }
}
