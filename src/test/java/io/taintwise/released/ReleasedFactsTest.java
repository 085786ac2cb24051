package io.taintwise.released;

import static io.taintwise.testing.Fixtures.node;
import static io.taintwise.testing.Fixtures.pod;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.importer.ClassFileImporter;
import io.taintwise.engine.Action;
import io.taintwise.engine.Decision;
import io.taintwise.engine.Result;
import io.taintwise.fact.outcome.Warning;
import io.taintwise.rulebook.Sources;
import io.taintwise.testing.Fixtures;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ReleasedFactsTest {
  private static final String FLEET = node("a", "{key: k, effect: NoExecute}") + pod("p", "a", "");

  private static Result evaluate(String rule) {
    return Fixtures.evaluate(
        Fixtures.RULEBOOK.load(
            new Sources(true, List.of(Fixtures.file("mine.drl", rule)), List.of())),
        FLEET);
  }

  @Test
  void rulesMayNameFactsByTheirReleasedPackage() {
    Result result =
        evaluate(
            """
        package com.example;
        import io.taintwise.fact.Eviction;
        import io.taintwise.fact.*;
        import static io.taintwise.fact.Times.written;
        rule "mine"
        when
            $e : Eviction(taint.effect == io.taintwise.fact.Effect.NO_EXECUTE)
            exists io.taintwise.fact.Node()
        then
            insertLogical(io.taintwise.fact.Keep.of($e, "io.taintwise.fact.Keep " + written(Duration.ofHours(1))));
        end
        """);
    assertThat(result.decisions())
        .extracting(each -> each.action() + " " + each.origin().reason())
        .containsExactly("Keep io.taintwise.fact.Keep 1h");
  }

  /** To the compiler, a name that is a fact today is no different from one that becomes a fact. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "declare Exposed name : String @key end",
        "declare Exposed extends Base end declare Base name : String @key end"
      })
  void aTeamsDeclarationWinsOverAFactOfItsName(String declaration) {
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

  @Test
  void aDeclarationThatOnlyAnnotatesAFactStillMatchesIt() {
    assertThat(
            evaluate(
                    "declare Node @role(fact) end\nrule \"say\" when Node() then insertLogical(Warning.aboutInput(\"saw\")); end")
                .warnings())
        .containsExactly(Warning.aboutInput("saw"));
  }

  @Test
  void everyFactKeepsItsConstructorsAndMethods() {
    Set<String> today =
        new ClassFileImporter()
            .importPath("target/classes/io/taintwise/fact").stream()
                .map(type -> type.reflect())
                .flatMap(
                    type ->
                        Stream.concat(
                                Stream.of(type.getConstructors()), Stream.of(type.getMethods()))
                            // A method that moved up to an interface is still the fact's.
                            .map(
                                member ->
                                    member
                                        .toString()
                                        .replace(
                                            member.getDeclaringClass().getName()
                                                + "."
                                                + member.getName()
                                                + "(",
                                            type.getName() + "." + member.getName() + "(")))
                .map(
                    member ->
                        member.replaceAll(
                            "(?:[a-z]+\\.)+(?=[A-Z])|public |static |final |abstract |default ",
                            ""))
                .collect(toSet());
    assertThat(Fixtures.read(Released.FOLDER.resolve("fact-members.txt")).lines())
        .isNotEmpty()
        .isSubsetOf(today);
  }
}
