package io.taintwise.rulebook;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import io.taintwise.problem.Problem;
import io.taintwise.rulebook.check.CheckedFiles;
import io.taintwise.rulebook.compile.RuleNetwork;
import io.taintwise.rulebook.lint.Lints;
import io.taintwise.rulebook.syntax.Lexer;
import io.taintwise.rulebook.syntax.Span;
import io.taintwise.rulebook.syntax.Token;
import io.taintwise.testing.Fixtures;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/**
 * Any text loads, or gets an error with its line. {@code tools/fuzz} runs the same check under
 * Jazzer.
 */
public class AnyTextTest {
  public static void fuzzerTestOneInput(byte[] text) {
    load(new String(text, UTF_8));
  }

  private static List<Problem> load(String text) {
    CheckedFiles checked = CheckedFiles.of(List.of(new SourceFile("a.drl", "a.drl", text)));
    List<Problem> problems = new ArrayList<>(checked.problems());
    problems.addAll(Lints.of(checked.rules()).errors());
    FieldsReadByRules unused = FieldsReadByRules.in(checked.rules());
    if (problems.isEmpty()) {
      new RuleNetwork(
              checked.rules(),
              checked.rules().stream().map(RuleInfo::name).collect(toSet()),
              rule -> false)
          .whole();
    }
    assertThat(problems).allMatch(problem -> problem.line() > 0 && !problem.message().isEmpty());
    return problems;
  }

  @Test
  void shippedFilesWithTokensSwappedOrDropped() {
    Random random = new Random(1);
    List<SourceFile> files = BuiltIn.files(Sources::isRuleFile);
    int loaded = 0;
    for (int run = 0; run < 1500; run++) {
      SourceFile file = files.get(random.nextInt(files.size()));
      List<Token> tokens = Lexer.tokensOf(file);
      Span victim = tokens.get(random.nextInt(tokens.size())).span();
      String text =
          file.text().substring(0, victim.start())
              + (run % 4 == 0 ? "" : tokens.get(random.nextInt(tokens.size())).span().text())
              + file.text().substring(victim.end());

      loaded += load(text).isEmpty() ? 1 : 0;
    }

    assertThat(loaded).isBetween(10, 750);
  }

  @Test
  void whatWouldGrowWithoutBoundIsRefused() {
    String doubling =
        IntStream.range(0, 40)
            .mapToObj(at -> ", $v%d : $v%d + $v%2$d".formatted(at + 1, at))
            .collect(joining());

    assertThat(
            List.of(
                "Pod(" + "(".repeat(50_000),
                "Pod(" + "!".repeat(50_000),
                "not ".repeat(50_000),
                "Pod(restarts" + " + 1".repeat(50_000) + " > 0)",
                "Pod($v0 : restarts" + doubling + ")",
                "(Pod() or Node()) ".repeat(40),
                "Pod() ".repeat(50_000),
                " ".repeat(2_000_000)))
        .allSatisfy(when -> assertThat(load("rule \"a\" when " + when + " then end")).isNotEmpty());
  }

  @Test
  void thousandsOfRulesThatFeedEachOtherLoad() {
    String rule =
        "rule \"r%d\" when Warning(field == \"%1$d\") then insertLogical(Warning.aboutInput(\"\")); end\n";

    assertThat(
            CheckedFiles.of(
                List.of(
                    Fixtures.file(
                        "a.drl",
                        IntStream.range(0, 8000).mapToObj(rule::formatted).collect(joining())))))
        .satisfies(
            checked ->
                assertThat(new RuleNetwork(checked.rules(), Set.of(), name -> false)).isNotNull());
  }
}
