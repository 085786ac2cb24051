package io.taintwise.cli.serve;

import static java.util.Objects.requireNonNullElse;

import io.taintwise.cli.Taintwise;
import io.taintwise.cli.options.RuleOptions;
import io.taintwise.service.reload.EvictionGate;
import io.taintwise.service.reload.ReloadGate;
import io.taintwise.service.reload.TestGate;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The conditions that the service puts on a new set of rules. */
final class GateOptions {
  @Option(names = "--require-tests", description = "Reject a reload whose tests fail.")
  private boolean requireTests;

  @Option(
      names = "--max-new-evictions",
      paramLabel = "N",
      description =
          "Reject a reload that would add more evictions than this on the facts held. Default: no limit, or 0 with --enforce.")
  private @Nullable Long maxNewEvictions;

  List<ReloadGate> gates(RuleOptions rules, boolean enforcing) {
    if (maxNewEvictions != null && maxNewEvictions < 0) {
      throw Taintwise.misuse("--max-new-evictions must not be negative");
    }
    List<ReloadGate> gates = new ArrayList<>();
    if (requireTests) {
      gates.add(new TestGate(RuleOptions.rulebook(), rules::folders));
    }
    if (maxNewEvictions != null || enforcing) {
      gates.add(new EvictionGate(requireNonNullElse(maxNewEvictions, 0L)));
    }
    return gates;
  }
}
