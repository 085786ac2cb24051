package io.taintwise.authoring;

import static org.assertj.core.api.Assertions.assertThat;

import io.taintwise.authoring.check.Check;
import io.taintwise.rulebook.Sources;
import io.taintwise.testing.Fixtures;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What {@code check} says of rules that compile and cannot mean what they say. */
class MeaningTest {
  private static Check check(String when, String then) {
    return Check.of(
        Fixtures.RULEBOOK,
        new Sources(
            true,
            List.of(
                Fixtures.file(
                    "mine.drl",
                    "rule \"mine\"\nwhen\n    "
                        + when
                        + "\nthen\n    insertLogical("
                        + then
                        + ");\nend\n")),
            List.of()));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      Pod($pod : ref) not Condition(target == $pod)                    | Pod(ready == true)
      Node($node : ref) Eviction(workload.ref == $node)                | so they never meet
      Node($name : name) Pod(node == $name)                            | write `node.name`
      Node(labels["generation"] < "5")                                 | labelNumber("generation")
      Node(text("status.nodeInfo.kubeletVersion") < "v1.30")           | Version.of
      Resource(kind == "Node")                                         | a Node is never a Resource
      Condition(status == "true")                                      | True, False, Unknown
      Condition(type == "Redy")                                        | did you mean `Ready`
      Pod(phase == "Terminating")                                      | Pending, Running
      Eviction(target.kind == "Pod")                                   | never a `Pod`
      Pod(ownedBy("Deployment"))                                       | ReplicaSet
      Node(text("spec.nodeName") == "a")                               | nodeName
      Pod(node.name == "a")                                            | add `node != null`
      GivenTaint($added : timeAdded) Clock(now > $added.plusSeconds(5)) | add `timeAdded != null`
      """)
  void warnsAtTheLineWithWhatToWrite(String when, String advice) {
    Check check = check(when, "Warning.aboutInput(\"seen\")");
    assertThat(check.errors()).isEmpty();
    assertThat(check.warnings())
        .anySatisfy(
            warning -> {
              assertThat(warning.message()).contains(advice);
              assertThat(warning.line()).isEqualTo(3);
            });
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Pod(node != null, node.name == \"a\")",
        "Node(labelNumber(\"generation\") < 5)",
        "Pod($images : texts(\"spec.containers.image\")) exists String(startsWith(\"db\"), this matches \"db-.*\") from $images",
        "Node(text(\"metadata.labels['a.b/c']\") == \"a\", text(\"status.conditions[type=Ready].reason\") != \"\")",
        "Condition(type == \"KernelDeadlock\", status == \"True\")"
      })
  void saysNothingOfASoundRule(String when) {
    Check check = check(when, "Warning.aboutInput(\"seen\")");
    assertThat(check.errors()).isEmpty();
    assertThat(check.warnings()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      Node(createdAt < "2020")                  | Instant.parse
      Node(kubeletVersion < "1.30")             | Version.of
      Node(labelDuration("a") > 5)              | Duration.ofMinutes
      Node(labelQuantity("a") > "4Gi")          | Quantity.of
      Node($c : createdAt) Clock(now - $c > 5)  | times have no
      Node($c : createdAt) Clock(now < $c + Duration.ofMinutes(5)) | .plus(
      Pod(texts("spec.containers.image") matches "db.*") | exists String(
      Pod(texts("spec.containers.image").startsWith("db")) | exists String(
      Pod(name matches "web-*")                 | regular expression
      Pod(name startsWith "web")                | `.startsWith(
      Node(status.phase == "a")                 | read it by path
      Eviction(workload.restarts < 3)           | from $workload
      Pod(restarts > 3 and ready == false)      | write a comma
      Pod(restarts)                             | compare it with something
      accumulate(Pod(); $pods : cnt())          | it has count, sum
      """)
  void aSlipOfTypeOrSyntaxIsToldAtItsLine(String when, String advice) {
    Check check = check(when, "Warning.aboutInput(\"seen\")");
    assertThat(Stream.concat(check.errors().stream(), check.warnings().stream()))
        .singleElement()
        .satisfies(
            problem -> {
              assertThat(problem.message()).contains(advice);
              assertThat(problem.line()).isEqualTo(3);
            });
  }

  @Test
  void aFieldAfterThenIsACall() {
    assertThat(check("$node : Node()", "Warning.about($node.ref, \"\", \"seen\")").errors())
        .singleElement()
        .asString()
        .contains("mine.drl:5", "write `ref()`");
  }

  @Test
  void refusesASlidingWindow() {
    assertThat(check("Condition() over window:time(1h)", "Warning.aboutInput(\"seen\")").errors())
        .singleElement()
        .satisfies(error -> assertThat(error.message()).contains("ConditionHistory"));
  }

  @Test
  void warnsOnlyOfACapWithNoPeriod() {
    assertThat(check("$e : Eviction()", "Cap.of($e, \"every one\", 1)").warnings()).hasSize(1);
    assertThat(
            check("$e : Eviction()", "Cap.of($e, \"all\", 1).every(Duration.ofMinutes(1))")
                .warnings())
        .isEmpty();
  }
}
