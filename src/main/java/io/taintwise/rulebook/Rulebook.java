package io.taintwise.rulebook;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import io.taintwise.fact.Ref;
import io.taintwise.fact.Settings;
import io.taintwise.manifest.Input;
import io.taintwise.manifest.Kinds;
import io.taintwise.manifest.ManifestObject;
import io.taintwise.manifest.ManifestReader;
import io.taintwise.problem.Problem;
import io.taintwise.problem.Refusal;
import io.taintwise.problem.Refusal.Cause;
import io.taintwise.problem.Spelling;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Loads a {@link RuleSet}, or refuses it whole. */
public final class Rulebook {
  private static final Ref SETTINGS = new Ref("Settings", "", "");
  private static final Pattern DECLARATION =
      Pattern.compile("(?<![\\w$.])(declare|function|query)\\s");

  private final UnitCache cache;

  public Rulebook(UnitCache cache) {
    this.cache = cache;
  }

  public RuleSet load(Sources sources) {
    ManifestReader reader = new ManifestReader().allowingSettings();
    sources.policies().forEach(file -> reader.read(file.shown(), file.text().getBytes(UTF_8)));
    Input read = reader.finish();
    List<Problem> strays =
        read.objects().values().stream()
            .filter(object -> !object.isPolicy() && Kinds.named(object.ref().kind()) != null)
            .map(
                object ->
                    reader.problemWith(
                        object.ref(),
                        "kind",
                        "is not a policy; give it as input, not in the policies folder"))
            .toList();
    // A failed export must not pass for a policy that was taken away.
    List<Problem> faults =
        Stream.of(
                strays.stream(),
                sources.policies().stream()
                    .filter(file -> file.text().isBlank())
                    .map(
                        file ->
                            Problem.at(
                                file.shown(),
                                1,
                                "the file is empty; to drop a policy, delete its file")),
                read.warnings().stream()
                    .map(
                        each ->
                            Problem.of(
                                each.message() + ", which the policies folder does not allow")))
            .flatMap(each -> each)
            .toList();
    if (!faults.isEmpty()) {
      throw new Refusal(Cause.INVALID, faults);
    }
    Map<Ref, ManifestObject> policies = new TreeMap<>(read.objects());
    ManifestObject stated = policies.remove(SETTINGS);
    Settings settings = stated == null ? Settings.DEFAULTS : (Settings) stated.fact();

    List<SourceFile> files = sources.layered();
    List<Outline> outlines = files.stream().map(Outline::of).toList();
    Set<SourceFile> edited = edited(sources);
    List<Problem> problems = new ArrayList<>();
    Map<String, RuleInfo> rules = byName(outlines, edited, problems);
    outlines.stream()
        .filter(outline -> edited.contains(outline.file()))
        .forEach(outline -> problems.addAll(Restrictions.violations(outline)));
    for (String name : settings.disabledRules()) {
      if (!rules.containsKey(name)) {
        problems.add(
            reader.problemWith(
                SETTINGS,
                "spec.disabledRules",
                "there is no rule `" + name + "`" + Spelling.suggestion(name, rules.keySet())));
      }
    }
    if (problems.isEmpty() && settings.disabledRules().containsAll(rules.keySet())) {
      problems.add(Problem.of("there are no rules, so nothing can be decided"));
    }
    try {
      var kieBase =
          KieBases.build(
              units(outlines, edited),
              FiringOrder.of(outlines),
              Set.copyOf(settings.disabledRules()),
              cache);
      if (problems.isEmpty()) {
        Set<String> own =
            rules.values().stream()
                .filter(rule -> edited.contains(rule.file()))
                .map(RuleInfo::name)
                .collect(toSet());
        return new RuleSet(
            sources.revisionOf(files),
            sources,
            files,
            rules,
            own,
            settings,
            new Input(policies, read.kinds(), read.warnings()),
            kieBase);
      }
    } catch (Refusal refusal) {
      Set<String> said =
          problems.stream().map(each -> each.source() + each.object()).collect(toSet());
      refusal.problems().stream()
          .filter(
              each ->
                  !(said.contains(each.source() + each.object())
                      && each.message().contains(" is compared with ")))
          .forEach(problems::add);
    } catch (RuntimeException | LinkageError fault) {
      problems.add(
          Problem.at(
              edited.stream().map(SourceFile::shown).sorted().collect(joining(", ")),
              0,
              "the rules compile, but cannot be put together: " + fault.getMessage()));
    }
    throw new Refusal(Cause.RULES, problems);
  }

  /** The author's files that are not plain copies of built-in ones. */
  static Set<SourceFile> edited(Sources sources) {
    if (sources.rules().isEmpty()) {
      return Set.of();
    }
    Map<String, String> shipped =
        BuiltIn.files(Sources::isRuleFile).stream()
            .collect(toMap(SourceFile::path, SourceFile::text));
    return sources.rules().stream()
        .filter(file -> !file.text().equals(shipped.get(file.path())))
        .collect(toSet());
  }

  /** Built-in files go first, so that a clash is reported in the author's. */
  private static Map<String, RuleInfo> byName(
      List<Outline> outlines, Set<SourceFile> edited, List<Problem> problems) {
    Map<String, RuleInfo> rules = new TreeMap<>();
    outlines.stream()
        .sorted(comparing(outline -> edited.contains(outline.file())))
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

  static List<Unit> units(List<Outline> outlines, Set<SourceFile> edited) {
    List<Outline> own =
        outlines.stream().filter(outline -> edited.contains(outline.file())).toList();
    boolean shared =
        own.stream().anyMatch(outline -> DECLARATION.matcher(outline.topLevel()).find());
    List<Unit> units = new ArrayList<>(shared ? List.of(Unit.of(own)) : List.of());
    outlines.stream()
        .filter(outline -> !shared || !edited.contains(outline.file()))
        .forEach(outline -> units.add(Unit.of(List.of(outline))));
    return units;
  }
}
