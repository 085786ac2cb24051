package io.taintwise.authoring.test;

import io.taintwise.authoring.test.TestRun.Outcome;
import io.taintwise.fact.policy.Settings;
import io.taintwise.manifest.Folders;
import io.taintwise.manifest.syntax.Documents;
import io.taintwise.manifest.syntax.Field;
import io.taintwise.manifest.syntax.FieldProblems;
import io.taintwise.manifest.syntax.Value;
import io.taintwise.problem.Problem;
import io.taintwise.problem.Refusal;
import io.taintwise.report.Json;
import io.taintwise.rulebook.RuleInfo;
import io.taintwise.rulebook.RuleSet;
import io.taintwise.rulebook.Rulebook;
import io.taintwise.rulebook.SourceFile;
import io.taintwise.rulebook.Sources;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Finds tests and runs each on the rules alone, with no policies but its own. */
public final class TestRunner {
  private final Rulebook rulebook;
  private final Sources sources;
  private final Map<List<String>, RuleSet> byDisabledRules = new HashMap<>();
  private final Set<String> fired = new HashSet<>();

  public TestRunner(Rulebook rulebook, Sources sources) {
    this.rulebook = rulebook;
    this.sources = sources;
  }

  /**
   * Runs the tests whose names contain the filter. Throws a {@link Refusal} if the rules do not
   * load.
   */
  public TestRun run(List<Path> paths, String filter) {
    RuleSet rules = rulesFor(Settings.DEFAULTS);
    List<Outcome> outcomes =
        paths.stream()
            .flatMap(path -> Folders.files(path, Folders::isTest).stream())
            .distinct()
            .flatMap(file -> run(file, filter).stream())
            .toList();
    List<RuleInfo> counted =
        rules.rules().values().stream()
            .filter(rule -> sources.rules().isEmpty() || sources.rules().contains(rule.file()))
            .toList();
    return new TestRun(
        outcomes,
        counted.stream().filter(rule -> !fired.contains(rule.name())).toList(),
        counted.size());
  }

  private List<Outcome> run(Path file, String filter) {
    byte[] bytes = Folders.bytes(file);
    List<Value> documents;
    try {
      documents = Documents.whole(file.toString(), bytes);
    } catch (Refusal unreadable) {
      return List.of(
          new Outcome(file.toString(), 1, "the file can be read", unreadable.problems()));
    }
    if (documents.isEmpty()) {
      return List.of(
          new Outcome(
              file.toString(),
              1,
              "the file has a test",
              List.of(Problem.at(file.toString(), 1, "is empty"))));
    }
    return documents.stream()
        .filter(test -> test.textOf("name").contains(filter))
        .map(test -> run(file, test))
        .toList();
  }

  private Outcome run(Path file, Value document) {
    FieldProblems findings = new FieldProblems(file.toString());
    Field test = Field.root(document, findings);
    String name = test.get("name").required().text();
    List<Problem> refused = List.of();
    try {
      fired.addAll(new Scenario(test, file, findings).run(this::rulesFor));
    } catch (Refusal refusal) {
      refused = refusal.problems();
    }
    return new Outcome(
        file.toString(),
        document.line(),
        name,
        Stream.concat(findings.errors().stream(), refused.stream()).toList());
  }

  private RuleSet rulesFor(Settings settings) {
    return byDisabledRules
        .computeIfAbsent(
            settings.disabledRules(),
            disabled -> {
              String manifest =
                  Json.text(
                      Map.of(
                          "apiVersion",
                          "taintwise/v1alpha1",
                          "kind",
                          "Settings",
                          "spec",
                          Map.of("disabledRules", disabled)));
              return rulebook.load(
                  new Sources(
                      sources.builtIn(),
                      sources.rules(),
                      disabled.isEmpty()
                          ? List.of()
                          : List.of(
                              new SourceFile("settings.json", "the test's Settings", manifest))));
            })
        .withoutPolicies(settings);
  }
}
