package io.taintwise.cli;

import static io.taintwise.cli.Taintwise.parsed;
import static java.util.Objects.requireNonNull;

import io.taintwise.analysis.plan.Plan;
import io.taintwise.analysis.plan.PlanCount;
import io.taintwise.analysis.plan.PlanJson;
import io.taintwise.analysis.plan.PlanReport;
import io.taintwise.analysis.plan.Planner;
import io.taintwise.manifest.Formats;
import io.taintwise.manifest.ManifestReader;
import io.taintwise.manifest.UnknownPlugins;
import io.taintwise.manifest.kinds.NamedPaths;
import io.taintwise.report.Json;
import io.taintwise.simulation.FleetChange;
import io.taintwise.simulation.Forecast;
import io.taintwise.simulation.Simulation;
import io.taintwise.simulation.TargetEdit;
import java.io.ByteArrayOutputStream;
import java.net.http.HttpRequest;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    description =
        "Play a change forward: who is evicted, where each lands, and what goes down. Changes combine.",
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

  @Option(names = "--cordon", paramLabel = "TARGETS", description = "Cordon nodes.")
  private List<String> cordons = new ArrayList<>();

  @Option(names = "--uncordon", paramLabel = "TARGETS", description = "Lift their cordon.")
  private List<String> uncordons = new ArrayList<>();

  @Option(
      names = "--remove",
      paramLabel = "TARGETS",
      description = "Take targets away, with all that runs on them.")
  private List<String> removals = new ArrayList<>();

  @Option(names = "--with", paramLabel = "FILE|DIR|-", description = "Add or change these objects.")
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
      names = "--for",
      paramLabel = "DURATION",
      description = "Play it forward for this long at most. Default: 7d.")
  private @Nullable String length;

  @CommandLine.Spec private CommandLine.Model.@Nullable CommandSpec spec;

  @Mixin private PlanGates gates = new PlanGates();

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
    gates.refuseMisuse();
    ByteArrayOutputStream objects = new ByteArrayOutputStream();
    NamedPaths paths =
        remote.isGiven()
            ? NamedPaths.NONE
            : ruleOptions
                .sources()
                .readings()
                .paths()
                .with(ruleOptions.sourcesWith(newRules, newPolicies).readings().paths());
    ManifestReader reader =
        remote.isGiven()
            ? new ManifestReader().keepingWhole((object, value) -> objects.writeBytes(value.json()))
            : new ManifestReader(paths);
    noticeGlob();
    inputs.folders.read(with.stream().map(Path::toString).toList(), streams, reader);
    FleetChange changes =
        new FleetChange(
            // A server judges the plugins by its own Settings.
            remote.isGiven()
                ? reader.finish()
                : UnknownPlugins.finishRefusing(
                    reader, () -> ruleOptions.sourcesWith(newRules, newPolicies).settings()),
            edits());
    if (remote.isGiven() || changes.isEmpty()) {
      streams.warn(changes.objects().warnings());
    }
    boolean otherRules = newRules != null || newPolicies != null;
    if (changes.isEmpty() && !otherRules) {
      throw Taintwise.misuse(
          !with.isEmpty()
              ? "--with " + with.get(0) + " holds no object"
              : "name a change: --taint, --untaint, --condition, --cordon, --remove, --with, --new-rules or --new-policies");
    }
    if (remote.isGiven() && otherRules) {
      throw Taintwise.misuse(
          "rules never go over HTTP; plan them on the server's facts with `curl URL/v1/facts | taintwise plan - --new-rules DIR`");
    }
    ToLongFunction<PlanCount> counts =
        remote.isGiven() ? ask(objects.toByteArray()) : plan(changes, otherRules, paths);
    // These say that the change was not read as it will be applied.
    long unread =
        changes.objects().warnings().stream().filter(each -> each.object().isEmpty()).count();
    List<String> failures =
        gates.failures(
            count -> counts.applyAsLong(count) + (count == PlanCount.WARNINGS ? unread : 0));
    failures.forEach(streams.err()::println);
    return failures.isEmpty() ? 0 : Taintwise.GATE_FAILED;
  }

  /** A shell expands {@code --with *.yaml} to several words, and only the first is the change. */
  private void noticeGlob() {
    List<String> words = requireNonNull(spec).root().commandLine().getParseResult().originalArgs();
    for (int at = 0; at + 2 < words.size(); at++) {
      if (words.get(at).equals("--with") && files.indexOf(words.get(at + 2)) > 0) {
        String message =
            words.get(at + 2)
                + " follows --with, which takes one file or folder, so it would count as today's fleet; repeat --with for it, or name it first";
        if (gates.limitsPending()) {
          throw Taintwise.misuse(message);
        }
        streams.warn(List.of(message));
      }
    }
  }

  private Map<String, List<String>> editTexts() {
    return Map.of(
        "taint",
        taints,
        "untaint",
        untaints,
        "condition",
        conditions,
        "cordon",
        cordons,
        "uncordon",
        uncordons,
        "remove",
        removals);
  }

  private List<TargetEdit> edits() {
    return TargetEdit.KINDS.stream()
        .flatMap(
            kind ->
                editTexts().getOrDefault(kind, List.of()).stream()
                    .map(text -> parsed("--" + kind, () -> TargetEdit.parse(kind, text))))
        .toList();
  }

  private ToLongFunction<PlanCount> plan(
      FleetChange changes, boolean otherRules, NamedPaths paths) {
    String given = length;
    Duration span =
        given == null ? Forecast.USUAL_LENGTH : parsed("--for", () -> Formats.span(given));
    Plan plan;
    try (Simulation fleet =
        inputs
            .withCycles()
            .evaluate(files, ruleOptions::load, paths, streams)
            .simulation(streams)) {
      plan =
          otherRules
              ? Planner.plan(
                  fleet,
                  changes,
                  span,
                  RuleOptions.rulebook().load(ruleOptions.sourcesWith(newRules, newPolicies)))
              : Planner.plan(fleet, changes, span);
    }
    switch (format) {
      case json -> Json.pretty(streams.out(), PlanJson.of(plan, Long.MAX_VALUE));
      case markdown -> streams.print(out -> PlanReport.printMarkdown(out, plan));
      case text -> streams.print(out -> PlanReport.print(out, plan));
    }
    return count -> count.of(plan);
  }

  private ToLongFunction<PlanCount> ask(byte[] objects) {
    Map<String, List<String>> query = new HashMap<>(editTexts());
    query.put("format", List.of(format.name()));
    query.put("for", Stream.ofNullable(length).toList());
    java.net.http.HttpHeaders headers =
        remote.ask("/v1/plan", query, HttpRequest.BodyPublishers.ofByteArray(objects), streams);
    return count -> Long.parseLong(ServerOption.header(headers, count.header()));
  }
}
