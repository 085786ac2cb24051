package io.taintwise.cli;

import io.taintwise.analysis.plan.Plan;
import io.taintwise.analysis.plan.PlanJson;
import io.taintwise.analysis.plan.PlanReport;
import io.taintwise.analysis.plan.Planner;
import io.taintwise.http.QuestionRoutes;
import io.taintwise.manifest.ManifestReader;
import io.taintwise.problem.Refusal;
import io.taintwise.report.Json;
import io.taintwise.simulation.FleetChange;
import io.taintwise.simulation.Simulation;
import io.taintwise.simulation.TargetEdit;
import java.io.ByteArrayOutputStream;
import java.net.http.HttpRequest;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    description = "Show what a change would do, as a difference from today. Changes combine.",
    footer =
        "%nTARGETS is Node/NAME or Cluster/NAME, or Node[SELECTOR] or Cluster[SELECTOR] for all that match a label selector.")
final class PlanCommand implements Callable<Integer> {
  enum Format {
    text,
    json,
    markdown
  }

  private final Streams streams;

  @Parameters(
      paramLabel = "FILE|DIR|-",
      description = "Today's manifests. Default: standard input.")
  private List<String> files = new ArrayList<>();

  @Option(
      names = "--taint",
      paramLabel = "TARGETS=KEY[=VALUE]:EFFECT",
      description = "Add a taint.")
  private List<String> taints = new ArrayList<>();

  @Option(names = "--untaint", paramLabel = "TARGETS=KEY[:EFFECT]", description = "Remove a taint.")
  private List<String> untaints = new ArrayList<>();

  @Option(
      names = "--condition",
      paramLabel = "TARGETS=TYPE=STATUS",
      description = "Set a condition.")
  private List<String> conditions = new ArrayList<>();

  @Option(names = "--with", paramLabel = "FILE", description = "Add or change these objects.")
  private List<Path> with = new ArrayList<>();

  @Option(
      names = "--new-rules",
      paramLabel = "DIR",
      description = "Use this rules folder after the change.")
  private @Nullable Path newRules;

  @Option(
      names = "--new-policies",
      paramLabel = "DIR",
      description = "Use this policies folder after the change.")
  private @Nullable Path newPolicies;

  @Option(
      names = "--max-evictions",
      paramLabel = "N",
      description = "Exit 1 if the change adds more evictions than this.")
  private long maxEvictions = Long.MAX_VALUE;

  @Option(
      names = {"-o", "--output"},
      paramLabel = "FORMAT",
      description = "text (default), json or markdown.")
  private Format format = Format.text;

  @Mixin private ServerOption remote = new ServerOption();
  @Mixin private InputOptions inputs = new InputOptions();
  @Mixin private RuleOptions ruleOptions = new RuleOptions();

  PlanCommand(Streams streams) {
    this.streams = streams;
  }

  @Override
  public Integer call() {
    inputs.refuseBeside(remote, files, ruleOptions);
    if (maxEvictions < 0) {
      throw Taintwise.misuse("--max-evictions must not be negative");
    }
    ByteArrayOutputStream objects = new ByteArrayOutputStream();
    ManifestReader reader =
        remote.isGiven()
            ? new ManifestReader().keepingWhole((object, value) -> objects.writeBytes(value.json()))
            : new ManifestReader();
    with.forEach(reader::read);
    FleetChange changes = new FleetChange(reader.finish(), edits());
    boolean otherRules = newRules != null || newPolicies != null;
    if (changes.isEmpty() && !otherRules) {
      throw Taintwise.misuse(
          "name a change: --taint, --untaint, --condition, --with, --new-rules or --new-policies");
    }
    if (remote.isGiven() && otherRules) {
      throw Taintwise.misuse(
          "rules never go over HTTP; plan them on the server's facts with `curl URL/v1/facts | taintwise plan - --new-rules DIR`");
    }
    long added = remote.isGiven() ? ask(objects.toByteArray()) : plan(changes, otherRules);
    if (added <= maxEvictions) {
      return 0;
    }
    streams
        .err()
        .println(
            "the change adds " + added + " eviction(s), and --max-evictions is " + maxEvictions);
    return Taintwise.GATE_FAILED;
  }

  private List<TargetEdit> edits() {
    try {
      return FleetChange.edits(taints, untaints, conditions);
    } catch (IllegalArgumentException wrong) {
      throw Taintwise.misuse(String.valueOf(wrong.getMessage()));
    }
  }

  private long plan(FleetChange changes, boolean otherRules) {
    Plan plan;
    try (Simulation fleet = inputs.evaluate(files, ruleOptions, streams).simulation(streams)) {
      plan =
          otherRules
              ? Planner.plan(
                  fleet,
                  changes,
                  RuleOptions.rulebook().load(ruleOptions.sourcesWith(newRules, newPolicies)))
              : Planner.plan(fleet, changes);
    }
    switch (format) {
      case json -> Json.pretty(streams.out(), PlanJson.of(plan, Long.MAX_VALUE));
      case markdown -> streams.print(out -> PlanReport.printMarkdown(out, plan));
      case text -> streams.print(out -> PlanReport.print(out, plan));
    }
    return plan.evictionsToGate();
  }

  private long ask(byte[] objects) {
    return remote
        .ask(
            "/v1/plan",
            Map.of(
                "taint",
                taints,
                "untaint",
                untaints,
                "condition",
                conditions,
                "format",
                List.of(format.name())),
            HttpRequest.BodyPublishers.ofByteArray(objects),
            streams)
        .firstValueAsLong(QuestionRoutes.EVICTIONS_ADDED)
        .orElseThrow(
            () ->
                new Refusal(
                    Refusal.Cause.UNAVAILABLE, "the server's answer does not count the evictions"));
  }
}
