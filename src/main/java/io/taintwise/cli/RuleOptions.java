package io.taintwise.cli;

import io.taintwise.rulebook.RuleSet;
import io.taintwise.rulebook.Rulebook;
import io.taintwise.rulebook.Sources;
import io.taintwise.rulebook.UnitCache;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Where a command finds its rules and policies. */
final class RuleOptions {
  @Option(
      names = "--rules",
      paramLabel = "DIR",
      description = "Rule files that lie over the built-in ones. Default: ./rules, if it is there.")
  private @Nullable Path rules;

  @Option(
      names = "--policies",
      paramLabel = "DIR",
      description = "Policies that always apply. Default: ./policies, if it is there.")
  private @Nullable Path policies;

  @Option(names = "--no-builtin-rules", description = "Use the rules folder alone.")
  private boolean withoutBuiltIn;

  static Rulebook rulebook() {
    return new Rulebook(UnitCache.standard());
  }

  @Nullable Path rulesFolder() {
    return folder(rules, "rules");
  }

  @Nullable Path policiesFolder() {
    return folder(policies, "policies");
  }

  Sources sources() {
    return Sources.read(!withoutBuiltIn, rulesFolder(), policiesFolder());
  }

  RuleSet load() {
    return rulebook().load(sources());
  }

  /**
   * A folder that was named must be there, or a slip of the finger would pass for "no policies".
   */
  private static @Nullable Path folder(@Nullable Path named, String standard) {
    return named != null ? named : Files.isDirectory(Path.of(standard)) ? Path.of(standard) : null;
  }
}
