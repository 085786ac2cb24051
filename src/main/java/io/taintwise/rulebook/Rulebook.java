package io.taintwise.rulebook;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import io.taintwise.problem.Problem;
import io.taintwise.problem.Refusal;
import io.taintwise.problem.Refusal.Cause;
import io.taintwise.rulebook.compile.CompilationUnit;
import io.taintwise.rulebook.compile.CompileCache;
import io.taintwise.rulebook.compile.FiringOrder;
import io.taintwise.rulebook.compile.NetworkPart;
import io.taintwise.rulebook.compile.Outlines;
import io.taintwise.rulebook.compile.RuleNetwork;
import io.taintwise.rulebook.compile.mutation.MutableRules;
import io.taintwise.rulebook.lint.Pitfalls;
import io.taintwise.rulebook.lint.Restrictions;
import io.taintwise.rulebook.syntax.Terms;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Loads a {@link RuleSet}, or refuses it whole. */
public final class Rulebook {
  /**
   * The rules here cost memory for every pod, even when nothing matches, so they run only on
   * demand.
   */
  private static final String APPLICATIONS = "applications/";

  private static final Pattern APPLICATION_PATTERN =
      Pattern.compile("(?<!new )\\b(?:PartOf)?Application\\s*\\(");

  private final CompileCache cache;
  private final boolean everyFact;

  private final MutableRules mutable;

  public Rulebook(CompileCache cache) {
    this(cache, new MutableRules(rule -> false), false);
  }

  private Rulebook(CompileCache cache, MutableRules mutable, boolean everyFact) {
    this.everyFact = everyFact;
    this.cache = cache;
    this.mutable = mutable;
  }

  /** A rulebook whose rule sets take these mutations. */
  public Rulebook with(MutableRules mutations) {
    return new Rulebook(cache, mutations, everyFact);
  }

  /**
   * A rulebook whose rule sets read every optional field, and derive the facts about applications,
   * whether or not a rule uses them.
   */
  public Rulebook statingEveryFact() {
    return new Rulebook(cache, mutable, true);
  }

  public RuleSet load(Sources sources) {
    return withWholeNetwork(loadForOneEvaluation(sources));
  }

  /** For what a store has kept. Policies that an earlier release took are not refused now. */
  public RuleSet loadStored(Sources sources) {
    return withWholeNetwork(read(sources, /* stored= */ true));
  }

  private static RuleSet withWholeNetwork(RuleSet rules) {
    NetworkPart unused = rules.network().whole();
    return rules;
  }

  /** Leaves it to the evaluation to put together the rules that it needs. */
  public RuleSet loadForOneEvaluation(Sources sources) {
    return read(sources, /* stored= */ false);
  }

  private RuleSet read(Sources sources, boolean stored) {
    FieldsReadByRules readings = sources.readings();
    PolicyFolder folder =
        new PolicyFolder(
            sources.policies(),
            everyFact ? readings.paths().with(FieldsReadByRules.OF_ALL_FIELDS) : readings.paths(),
            stored);
    Set<String> disabled = Set.copyOf(folder.settings().disabledRules());
    List<SourceFile> files = sources.layered();
    List<Outline> outlines = files.stream().map(file -> Outlines.of(file, cache)).toList();
    Set<SourceFile> own = Set.copyOf(sources.authorsFiles());

    List<Problem> problems = new ArrayList<>();
    Map<String, RuleInfo> rules = byName(outlines, own, problems);
    List<Problem> pitfalls = new ArrayList<>();
    Set<String> declared = Terms.declaredIn(List.copyOf(own));
    for (Outline outline : outlines) {
      if (own.contains(outline.file())) {
        problems.addAll(Restrictions.violations(outline));
        pitfalls.addAll(Pitfalls.in(outline, declared));
      }
    }
    problems.addAll(pitfalls);
    problems.addAll(folder.unknownDisabledRules(rules.keySet()));
    Set<String> leftOut = new HashSet<>(disabled);
    if (!everyFact && !matchesApplications(own)) {
      rules.values().stream()
          .filter(rule -> rule.file().path().startsWith(APPLICATIONS) && !own.contains(rule.file()))
          .forEach(rule -> leftOut.add(rule.name()));
    }
    RuleNetwork network = compile(outlines, own, leftOut, pitfalls, problems);
    if (problems.isEmpty()
        && rules.values().stream()
            .allMatch(
                rule ->
                    disabled.contains(rule.name()) || Sources.isAlwaysLoaded(rule.file().path()))) {
      problems.add(Problem.of("there are no rules, so nothing can be decided"));
    }
    if (network == null || !problems.isEmpty()) {
      throw new Refusal(Cause.RULES, problems);
    }
    return new RuleSet(
        sources.revisionOf(files),
        sources,
        files,
        rules,
        rules.values().stream()
            .filter(rule -> own.contains(rule.file()))
            .map(RuleInfo::name)
            .collect(toSet()),
        sources.builtIn() && own.isEmpty() ? disabled : replaced(rules, disabled),
        folder.settings(),
        folder.policies(),
        readings,
        network);
  }

  private static boolean matchesApplications(Set<SourceFile> own) {
    return own.stream()
        .anyMatch(file -> APPLICATION_PATTERN.matcher(RuleText.code(file.text())).find());
  }

  /** Null if that adds to the problems. */
  private @Nullable RuleNetwork compile(
      List<Outline> outlines,
      Set<SourceFile> own,
      Set<String> disabled,
      List<Problem> pitfalls,
      List<Problem> problems) {
    try {
      return new RuleNetwork(
          CompilationUnit.group(outlines, own),
          FiringOrder.of(outlines),
          disabled,
          outlines.stream()
              .filter(outline -> own.contains(outline.file()))
              .flatMap(outline -> outline.rules().stream())
              .collect(toMap(RuleInfo::name, rule -> rule, (one, other) -> one)),
          mutable,
          cache);
    } catch (Refusal refusal) {
      // A pitfall on the same line says the same more clearly.
      refusal.problems().stream()
          .filter(
              error ->
                  pitfalls.stream()
                      .noneMatch(
                          pitfall ->
                              pitfall.source().equals(error.source())
                                  && pitfall.line() == error.line()))
          .forEach(problems::add);
    } catch (RuntimeException | LinkageError fault) {
      problems.add(
          Problem.at(
              own.stream().map(SourceFile::shown).sorted().collect(joining(", ")),
              0,
              "the rules cannot be compiled: " + fault.getMessage()));
    }
    return null;
  }

  /** The built-in rules that are edited, left out or switched off. */
  private Set<String> replaced(Map<String, RuleInfo> inForce, Set<String> disabled) {
    Set<String> replaced = new HashSet<>(disabled);
    for (SourceFile file : BuiltIn.files(Sources::isRuleFile)) {
      for (RuleInfo shipped : Outlines.of(file, cache).rules()) {
        RuleInfo rule = inForce.get(shipped.name());
        if (rule == null
            || !(rule.file().text().equals(file.text())
                || rule.digest().equals(shipped.digest()))) {
          replaced.add(shipped.name());
        }
      }
    }
    return replaced;
  }

  /** Built-in files go first, so that a clash is reported in the author's. */
  private static Map<String, RuleInfo> byName(
      List<Outline> outlines, Set<SourceFile> own, List<Problem> problems) {
    Map<String, RuleInfo> rules = new TreeMap<>();
    outlines.stream()
        .sorted(comparing(outline -> own.contains(outline.file())))
        .flatMap(outline -> outline.rules().stream())
        .forEach(
            rule -> {
              RuleInfo first = rules.putIfAbsent(rule.name(), rule);
              if (first != null) {
                problems.add(
                    rule.problem(
                        "this name is already used at "
                            + first.file().shown()
                            + ":"
                            + first.line()));
              }
            });
    return Collections.unmodifiableMap(rules);
  }
}
