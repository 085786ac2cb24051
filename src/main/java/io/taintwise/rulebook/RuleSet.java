package io.taintwise.rulebook;

import io.taintwise.fact.Settings;
import io.taintwise.manifest.Input;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.kie.api.KieBase;

/**
 * One revision of the rules and policies, ready to run.
 *
 * @param files the rule files in force, built-in ones included
 * @param rules by name, disabled ones included
 * @param authorsRules the names of those in files that are not shipped ones, or plain copies of
 *     them
 * @param policies those of the policies folder, without the settings
 */
public record RuleSet(
    String revision,
    Sources sources,
    List<SourceFile> files,
    Map<String, RuleInfo> rules,
    Set<String> authorsRules,
    Settings settings,
    Input policies,
    KieBase kieBase) {
  /**
   * These rules with no policies, and the settings of a test. Its disabled rules must be the same.
   */
  public RuleSet alone(Settings own) {
    return new RuleSet(revision, sources, files, rules, authorsRules, own, Input.EMPTY, kieBase);
  }

  public boolean isEnabled(String rule) {
    return rules.containsKey(rule) && !settings.disabledRules().contains(rule);
  }

  /** The first rule of the file whose compiled code threw this, or null. */
  public @Nullable RuleInfo ruleBehind(Throwable thrown) {
    for (Unit unit :
        Rulebook.units(files.stream().map(Outline::of).toList(), Rulebook.edited(sources))) {
      if (Stream.of(thrown.getStackTrace())
          .anyMatch(frame -> frame.getClassName().startsWith(unit.packageName()))) {
        return unit.outlines().stream()
            .flatMap(outline -> outline.rules().stream())
            .findFirst()
            .orElse(null);
      }
    }
    return null;
  }
}
