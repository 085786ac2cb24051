package io.taintwise.service;

import static io.taintwise.testing.Fixtures.node;
import static io.taintwise.testing.Fixtures.pod;
import static io.taintwise.testing.Fixtures.tolerating;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.taintwise.fact.outcome.Warning;
import io.taintwise.testing.TestService;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Paths, typed values and a target's past, in the service. */
class WhatRulesSeeTest {
  private TestService test;

  @BeforeEach
  void start(@TempDir Path folder) {
    test = new TestService(folder);
  }

  @AfterEach
  void stop() {
    test.close();
  }

  private void load(String when, String then) {
    assertThat(
            test.reloadRule(
                "rule \"mine\" when " + when + " then insertLogical(" + then + "); end"))
        .isEmpty();
  }

  private List<String> warnings() {
    return test.result().warnings().stream().map(Warning::toString).toList();
  }

  @Test
  void aNewRuleSeesAPathOfObjectsThatCameBeforeIt() {
    test.post(node("a", "").replace("spec: {", "spec: {providerID: spot, ") + node("b", ""));
    load(
        "Node(text(\"spec.providerID\") == \"spot\", $node : ref)",
        "TaintWish.add($node, \"spot\", NO_SCHEDULE, \"it is\")");
    assertThat(test.decisions()).containsExactly("AddTaint a");
    test.stop();
    assertThat(test.decisions()).containsExactly("AddTaint a");
  }

  @Test
  void aChangeThatOnlyAPathShowsIsAChange() {
    load(
        "Node(text(\"status.conditions[type=Ready].message\") == \"tired\", $node : ref)",
        "Warning.about($node, \"\", \"is tired\")");
    test.post(node("a", ""));
    assertThat(warnings()).isEmpty();
    test.post(node("a", "").replace("type: Ready", "type: Ready, message: tired"));
    assertThat(warnings()).singleElement().asString().contains("Node/a", "is tired");
  }

  @Test
  void anOddLabelIsMissingAndNamesItsObject() {
    load(
        "Node(labelNumber(\"generation\") < 5, $node : ref)",
        "TaintWish.add($node, \"old\", NO_SCHEDULE, \"it is\")");
    test.post(
        Stream.of("3", "10", "new")
            .map(
                each ->
                    node("g" + each, "")
                        .replace(
                            "metadata: {", "metadata: {labels: {generation: '" + each + "'}, "))
            .collect(joining()));
    assertThat(test.decisions()).containsExactly("AddTaint g3");
    assertThat(warnings()).singleElement().asString().contains("Node/gnew", "generation");
  }

  @Test
  void aTargetsPastOutlastsARestart() {
    load(
        "RemovedTaint(key == \"k\", $at : at) ConditionHistory(type == \"Ready\", $changes : changes)",
        "Warning.aboutInput($at + \" \" + $changes)");
    test.post(node("a", "{key: k, effect: NoSchedule}").replace("True", "False"));
    test.at("1m").post(node("a", "{key: k, effect: NoSchedule}"));
    test.at("2m").post(node("a", ""));
    test.stop();
    test.at("9m");
    assertThat(warnings())
        .singleElement()
        .asString()
        .contains("2026-03-01T10:02:00Z [2026-03-01T10:01:00Z]");
  }

  @ParameterizedTest
  @CsvSource({"60, 10:01:00", "900, 10:15:00"})
  void aRuleShortensOrLengthensAToleration(int seconds, String leaves) {
    load(
        "$exposed : Exposed()",
        "TolerationTime.of($exposed, Duration.ofSeconds(" + seconds + "), \"so\")");
    test.post(
        node("a", "{key: k, effect: NoExecute}")
            + pod("timed", "a", tolerating("k", 300))
            + pod("lasting", "a", "{key: k, operator: Exists}"));
    assertThat(test.decisions())
        .filteredOn(each -> each.startsWith("Evict"))
        .containsExactly("Evict timed " + leaves);
  }

  @Test
  void aRuleThatWouldEmptyMostOfTheFleetGivesTheCount() {
    load("Node(name != \"c\", $node : ref)", "TaintWish.add($node, \"k\", NO_EXECUTE, \"so\")");
    test.post(node("a", "") + node("c", ""));
    assertThat(warnings()).noneMatch(each -> each.contains("with NoExecute"));
    test.post(node("b", ""));
    assertThat(warnings())
        .anyMatch(each -> each.contains("rule \"mine\" taints 2 of 3 nodes with NoExecute"));
  }
}
