package io.taintwise.cli;

import static io.taintwise.testing.Fixtures.node;
import static io.taintwise.testing.Fixtures.pod;
import static org.assertj.core.api.Assertions.assertThat;

import io.taintwise.testing.Run;
import org.junit.jupiter.api.Test;

class FactsCommandTest {
  private static final String FLEET =
      node("a", "{key: k, effect: NoExecute}") + node("b", "") + pod("p", "a", "");

  @Test
  void showsOneObjectWithWhatTheRulesConcludeOfIt() {
    assertThat(
            Run.withInput(FLEET, "facts", "-", "--only", "Pod/shop/p", "--path", "spec.nodeName")
                .out())
        .contains(
            "Pod\n  ref: Pod/shop/p\n",
            "  ready: true\n",
            "texts(\"spec.nodeName\"): [\"a\"]",
            "\nEviction\n",
            "\nApplication\n")
        .doesNotContain("Node/b");
  }

  @Test
  void showsAllAsJson() {
    assertThat(
            Run.withInput(FLEET, "facts", "-", "-o", "json")
                .json()
                .get("facts")
                .findValuesAsText("type"))
        .contains("Node", "Pod", "Condition", "Tainted", "Clock");
  }

  @Test
  void refusesAMalformedPathAndAnUnknownObject() {
    assertThat(Run.withInput(FLEET, "facts", "-", "--path", "spec.[").status()).isEqualTo(2);
    assertThat(Run.withInput(FLEET, "facts", "-", "--only", "Node/z").err()).contains("Node/z");
  }
}
