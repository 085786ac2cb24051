package io.taintwise.rulebook;

import static io.taintwise.testing.Fixtures.node;
import static io.taintwise.testing.Fixtures.pod;
import static org.assertj.core.api.Assertions.assertThat;

import io.taintwise.fact.outcome.Warning;
import io.taintwise.testing.Fixtures;
import java.util.List;
import org.junit.jupiter.api.Test;

class AccumulateTest {
  /**
   * There is one pod, whose priority is 5, on the node a. Each form has a number that makes it
   * hold, and one that does not.
   */
  private static final List<List<String>> FORMS =
      List.of(
          List.of("accumulate(Pod(node == $node); $c : count(); $c == %s)", "1", "2"),
          List.of("accumulate(Pod(node == $node); $c : count(); $name == \"%s\")", "a", "x"),
          List.of(
              "accumulate(Pod(node == $node); $c : count(); $c > 0, $name == \"%s\")", "a", "x"),
          List.of(
              "accumulate(Pod(node == $node); $c : count(); $c > 0 && $name == \"%s\")", "a", "x"),
          List.of(
              "accumulate(Pod(node == $node); $c : count(); $c > 5 || $name == \"%s\")", "a", "x"),
          List.of("accumulate(Pod(node == $node); $c : count(); $p - $c == %s)", "4", "3"),
          List.of("accumulate(Pod(node == $node), $c : count(); $p > $c + %s)", "3", "4"),
          List.of(
              "accumulate(Pod($r : priority); $c : count(), $d : sum($r); $d > $c + %s)", "3", "4"),
          List.of("not accumulate(Pod(node == $node); $c : count(); $p - $c == %s)", "3", "4"),
          List.of("not accumulate(Pod(node == $node); $c : count(); $name == \"%s\")", "x", "a"));

  @Test
  void everyConditionCounts() {
    StringBuilder text = new StringBuilder();
    for (List<String> form : FORMS) {
      for (int value = 1; value <= 2; value++) {
        text.append(
            "rule \"%1$s\" when Node($name : name, $node : ref) Pod($p : priority) %2$s then insertLogical(Warning.aboutInput(\"%1$s\")); end\n"
                .formatted(
                    (value == 1 ? "holds " : "fails ") + FORMS.indexOf(form),
                    form.get(0).formatted(form.get(value))));
      }
    }
    RuleSet rules =
        Fixtures.RULEBOOK.load(
            new Sources(true, List.of(Fixtures.file("mine.drl", text.toString())), List.of()));
    assertThat(
            Fixtures.evaluate(
                    rules,
                    node("a", "") + pod("p", "a", "").replace("spec: {", "spec: {priority: 5, "))
                .warnings())
        .extracting(Warning::message)
        .containsExactlyInAnyOrderElementsOf(
            FORMS.stream().map(form -> "holds " + FORMS.indexOf(form)).toList());
  }
}
