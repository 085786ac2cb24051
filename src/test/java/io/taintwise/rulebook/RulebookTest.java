package io.taintwise.rulebook;

import static io.taintwise.testing.Fixtures.RULEBOOK;
import static io.taintwise.testing.Fixtures.file;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import io.taintwise.engine.Result;
import io.taintwise.fact.outcome.Warning;
import io.taintwise.problem.Refusal;
import io.taintwise.rulebook.lint.Lints;
import io.taintwise.testing.Fixtures;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RulebookTest {
  private static final String CLUSTER =
      "{apiVersion: cluster.karmada.io/v1alpha1, kind: Cluster, metadata: {name: c}}";
  private static final String READINESS = "conditions/cluster-readiness.drl";
  private static final String EXPECT = "// expect: ";

  @TestFactory
  Stream<DynamicTest> brokenRulesPointAtTheAuthorsLine() {
    return Sources.files(Path.of("src/test/resources/broken-rules"), Sources::isRuleFile).stream()
        .map(
            broken ->
                dynamicTest(
                    broken.path(),
                    () -> {
                      Sources sources = new Sources(true, List.of(broken), List.of());
                      assertThatThrownBy(
                              () ->
                                  Fixtures.evaluate(
                                      RULEBOOK.load(sources),
                                      Fixtures.node("a", "{key: k, effect: NoExecute}")))
                          .isInstanceOfSatisfying(
                              Refusal.class,
                              refusal -> {
                                assertThat(refusal.why()).isEqualTo(Refusal.Cause.RULES);
                                assertThat(refusal.getMessage())
                                    .startsWith(
                                        broken.shown() + broken.line(1).substring(EXPECT.length()))
                                    .doesNotContain("Lambda", ".java", "taintwise.compiled");
                              });
                    }));
  }

  @Test
  void aFileAtTheSamePathReplacesTheBuiltInOne() {
    String edited =
        BuiltIn.files(READINESS::equals)
            .get(0)
            .text()
            .replace("cluster.karmada.io/not-ready", "example.com/new");
    RuleSet rules = RULEBOOK.load(new Sources(true, List.of(file(READINESS, edited)), List.of()));
    assertThat(Fixtures.evaluate(rules, CLUSTER).decisions())
        .extracting(each -> each.taint().key())
        .containsExactly("example.com/new");
    assertThat(rules.revision()).isNotEqualTo(Fixtures.SHIPPED.revision());
  }

  @Test
  void anAuthorsFilesShareTheirDeclarations() {
    SourceFile declares =
        file(
            "a.drl",
            "package mine;\ndeclare Seen name : String @key end\nrule \"see\" when Cluster($n : name) then insertLogical(new Seen($n)); end");
    SourceFile uses =
        file(
            "b.drl",
            "rule \"say\" when Seen($n : name) then insertLogical(Warning.aboutInput(\"saw \" + $n)); end");
    assertThat(
            Fixtures.evaluate(
                    RULEBOOK.load(new Sources(true, List.of(declares, uses), List.of())), CLUSTER)
                .warnings())
        .containsExactly(Warning.aboutInput("saw c"));
  }

  @Test
  void settingsSwitchARuleOff() {
    assertThat(
            Fixtures.evaluate(
                    RULEBOOK.load(disabling("taint-cluster-of-unknown-readiness")), CLUSTER)
                .decisions())
        .isEmpty();
    assertThatThrownBy(() -> RULEBOOK.load(disabling("taint-cordoned-nod")))
        .hasMessageContaining("did you mean `taint-cordoned-node`");
  }

  @Test
  void refusesWhatCouldPassForAllClear() {
    assertThatThrownBy(() -> RULEBOOK.load(new Sources(false, List.of(), List.of())))
        .hasMessageContaining("no rules");
    assertThatThrownBy(
            () ->
                RULEBOOK.load(new Sources(true, List.of(file(READINESS, "// gone\n")), List.of())))
        .hasMessageContaining(READINESS + ":1: the file has no rules");
    assertThatThrownBy(
            () ->
                RULEBOOK.load(
                    new Sources(
                        true,
                        List.of(file("a.drl", "rule \"taint-cordoned-node\" when Node() then end")),
                        List.of())))
        .hasMessageContaining("a.drl:1")
        .hasMessageContaining("already used at built-in:conditions/node-conditions.drl");
  }

  @Test
  void noShippedLineIsWiderThan120Columns() {
    assertThat(Fixtures.SHIPPED.files().stream().flatMap(each -> each.text().lines()))
        .allMatch(line -> line.length() <= 120);
  }

  @Test
  void theWildcardWarningEndsWhenTheRuleThatComparesIsEdited() {
    String input =
        Fixtures.read(Path.of("examples/5-exclusions.yaml"))
            .replace("[example.com/spot]", "['example.com/sp*']");
    SourceFile shipped = BuiltIn.files("descheduler/exclusions.drl"::equals).get(0);
    String edited =
        shipped
            .text()
            .replace(
                "this == $taint.key || this == $taint.pair",
                "new TaintPattern(this).matches($taint)");
    assertThat(Fixtures.evaluate(Fixtures.SHIPPED, input).warnings().toString())
        .contains("taken literally");

    Result result =
        Fixtures.evaluate(
            RULEBOOK.load(new Sources(true, List.of(file(shipped.path(), edited)), List.of())),
            input);
    assertThat(result.warnings()).isEmpty();
    assertThat(result.decisions())
        .extracting(each -> each.origin().reason())
        .contains("excludedTaints lists example.com/sp*");
  }

  @ParameterizedTest
  @ValueSource(strings = {"no-loop", "timer (int: 1s)", "agenda-group \"a\""})
  void anAttributeThatBreaksReasoningIsRefusedAtItsLine(String attribute) {
    assertThatThrownBy(
            () ->
                RULEBOOK.load(
                    new Sources(
                        true,
                        List.of(
                            file(
                                "a.drl", "rule \"mine\"\n" + attribute + "\nwhen Node() then end")),
                        List.of())))
        .hasMessageContaining(
            "a.drl:2:1: rule \"mine\": `" + attribute.split(" ", -1)[0] + "` is not allowed");
  }

  @Test
  void everyShippedRuleHasASummary() {
    assertThat(Fixtures.SHIPPED.rules().values())
        .allSatisfy(rule -> assertThat(rule.summary()).as(rule.name()).isNotEmpty());
  }

  private static Sources disabling(String rule) {
    return new Sources(
        true,
        List.of(),
        List.of(
            file(
                "settings.yaml",
                "{apiVersion: taintwise/v1alpha1, kind: Settings, spec: {disabledRules: ["
                    + rule
                    + "]}}")));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "time(\"spec.until\") != null",
        "number(\"spec.until\") != null",
        "flag(\"spec.until\")"
      })
  void aMalformedFieldOfAResourceIsNotTakenForAbsent(String test) {
    RuleSet rules =
        RULEBOOK.load(
            new Sources(
                true,
                List.of(file("a.drl", "rule \"mine\" when Resource(" + test + ") then end")),
                List.of()));
    String freeze =
        "{apiVersion: example.com/v1, kind: Freeze, metadata: {name: f}, spec: {%s: soon}}";
    assertThat(Fixtures.evaluate(rules, freeze.formatted("other")).decisions()).isEmpty();
    assertThatThrownBy(() -> Fixtures.evaluate(rules, freeze.formatted("until")))
        .hasMessageContaining("Freeze.example.com/f: spec.until: `soon` is not");
  }

  @Test
  void anEditedCopyOfEveryShippedFileLoadsWithNoWarning() {
    RuleSet copied =
        RULEBOOK.load(
            new Sources(
                true,
                Fixtures.SHIPPED.files().stream()
                    .map(each -> file(each.path(), each.text() + "// mine\n"))
                    .toList(),
                List.of()));

    assertThat(copied.authorsRules()).hasSameSizeAs(Fixtures.SHIPPED.rules().keySet());
    assertThat(Lints.of(copied.authorsRulesInOrder()).warnings())
        .filteredOn(each -> !each.message().matches(".*(shares no field|states a `Condition`).*"))
        .isEmpty();
  }
}
