package io.taintwise.cli;

import io.taintwise.authoring.check.Check;
import io.taintwise.authoring.check.StrayPolicies;
import io.taintwise.rulebook.Sources;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(description = "Compile the rules and validate the policies, without facts.")
final class CheckCommand implements Callable<Integer> {
  private final Streams streams;

  @Option(names = "--strict", description = "Exit 1 on any warning.")
  private boolean strict;

  @Mixin private OutputOption output = new OutputOption();
  @Mixin private RuleOptions ruleOptions = new RuleOptions();

  CheckCommand(Streams streams) {
    this.streams = streams;
  }

  @Override
  public Integer call() {
    Sources sources = ruleOptions.sources();
    Check check =
        Check.of(RuleOptions.rulebook(), sources)
            .alsoWarning(StrayPolicies.in(ruleOptions.rulesFolder(), sources));
    output.write(streams, check.json(), check::print);
    return !check.errors().isEmpty() || (strict && !check.warnings().isEmpty())
        ? Taintwise.GATE_FAILED
        : 0;
  }
}
