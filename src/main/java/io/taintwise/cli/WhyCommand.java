package io.taintwise.cli;

import static java.util.Objects.requireNonNull;

import io.taintwise.analysis.why.Explanation;
import io.taintwise.analysis.why.ExplanationJson;
import io.taintwise.analysis.why.Why;
import io.taintwise.analysis.why.WhyReport;
import io.taintwise.fact.value.Ref;
import io.taintwise.simulation.Simulation;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(description = "Explain what is decided for a workload or target, and what is not.")
final class WhyCommand implements Callable<Integer> {
  private final Streams streams;

  @Parameters(
      index = "0",
      paramLabel = "REFERENCE",
      description = "Such as Pod/shop/web-1 or Cluster/east.")
  private @Nullable Ref reference;

  @Parameters(
      index = "1..*",
      paramLabel = "FILE|DIR|-",
      description = "Manifests. Default: standard input.")
  private List<String> files = new ArrayList<>();

  @Mixin private OutputOption output = new OutputOption();
  @Mixin private ServerOption remote = new ServerOption();
  @Mixin private InputOptions inputs = new InputOptions();
  @Mixin private RuleOptions ruleOptions = new RuleOptions();

  WhyCommand(Streams streams) {
    this.streams = streams;
  }

  @Override
  public Integer call() {
    Ref ref = requireNonNull(reference);
    inputs.refuseBeside(remote, files, ruleOptions);
    if (remote.isGiven()) {
      remote.ask(
          "/v1/why/" + ServerOption.encoded(ref.toString()).replace("%2F", "/"),
          Map.of("format", List.of(output.format().name())),
          null,
          streams);
      return 0;
    }
    try (Simulation fleet = inputs.evaluate(files, ruleOptions, streams).simulation(streams)) {
      Explanation why = Why.explain(fleet, ref);
      output.write(streams, ExplanationJson.of(why), out -> WhyReport.print(out, why));
    }
    return 0;
  }
}
