package io.taintwise.cli;

import io.taintwise.analysis.drain.Drain;
import io.taintwise.analysis.drain.DrainJson;
import io.taintwise.analysis.drain.DrainPlanner;
import io.taintwise.analysis.drain.DrainReport;
import io.taintwise.report.Json;
import io.taintwise.report.Terminal;
import io.taintwise.simulation.Simulation;
import io.taintwise.simulation.Targets;
import java.net.http.HttpRequest;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    description =
        "Plan a drain in waves, and say what would get stuck. It changes nothing. Exit 1 if a target is blocked.",
    footer =
        "%nTARGETS is Node/NAME or Cluster/NAME, several with commas between them, or Node[SELECTOR] or Cluster[SELECTOR] for all that match a label selector.")
final class DrainCommand implements Callable<Integer> {
  private final Streams streams;

  @Parameters(index = "0", paramLabel = "TARGETS", description = "What to drain.")
  private String targets = "";

  @Parameters(
      index = "1..*",
      paramLabel = "FILE|DIR|-",
      description = "Manifests. Default: standard input.")
  private List<String> files = new ArrayList<>();

  @Option(names = "--rolling", description = "Each wave returns before the next, as in an upgrade.")
  private boolean rolling;

  @Option(names = "--max-parallel", paramLabel = "N", description = "The most targets in one wave.")
  private int maxParallel = Integer.MAX_VALUE;

  @Option(
      names = {"-o", "--output"},
      paramLabel = "FORMAT",
      description = "text (default), json, markdown or kubectl.")
  private DrainReport.Format format = DrainReport.Format.text;

  @Mixin private ServerOption remote = new ServerOption();
  @Mixin private InputOptions inputs = new InputOptions();
  @Mixin private RuleOptions ruleOptions = new RuleOptions();

  DrainCommand(Streams streams) {
    this.streams = streams;
  }

  @Override
  public Integer call() {
    // kubectl takes several names with spaces between them, so people write that here too.
    while (!files.isEmpty()
        && files.get(0).matches("(Node|Cluster)[/\\[].*")
        && !Files.exists(Path.of(files.get(0)))) {
      targets += "," + files.remove(0);
    }
    inputs.refuseBeside(remote, files, ruleOptions);
    List<Targets> chosen = Taintwise.parsed("TARGETS", () -> Targets.parseList(targets));
    if (maxParallel < 1) {
      throw Taintwise.misuse("--max-parallel must be 1 or more");
    }
    long blocked = remote.isGiven() ? ask() : plan(new Drain.Request(chosen, rolling, maxParallel));
    if (blocked > 0) {
      streams.err().println(Terminal.count(blocked, "target is", "targets are") + " blocked");
    }
    return blocked > 0 ? Taintwise.GATE_FAILED : 0;
  }

  private long plan(Drain.Request request) {
    Drain drain;
    try (Simulation fleet = inputs.evaluate(files, ruleOptions, streams).simulation(streams);
        Progress progress = new Progress(streams.err())) {
      drain = DrainPlanner.plan(fleet, request, progress.bar("Planning waves"));
    }
    if (format == DrainReport.Format.json) {
      Json.pretty(streams.out(), DrainJson.of(drain));
    } else {
      streams.print(out -> DrainReport.print(out, drain, format));
    }
    return drain.blockedTargets();
  }

  private long ask() {
    Map<String, List<String>> query =
        Map.of(
            "targets", List.of(targets),
            "rolling", List.of(String.valueOf(rolling)),
            "maxParallel", List.of(String.valueOf(maxParallel)),
            "format", List.of(format.name()));
    return Long.parseLong(
        ServerOption.header(
            remote.ask("/v1/drain", query, HttpRequest.BodyPublishers.noBody(), streams),
            Drain.BLOCKED_HEADER));
  }
}
