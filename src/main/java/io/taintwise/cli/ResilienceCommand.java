package io.taintwise.cli;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.taintwise.analysis.resilience.FailureRun;
import io.taintwise.analysis.resilience.Resilience;
import io.taintwise.analysis.resilience.ResilienceReport;
import io.taintwise.problem.Shell;
import io.taintwise.simulation.Simulation;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    description =
        "Fail each node, zone and cluster in turn, and list the applications that go down or stay short.")
final class ResilienceCommand implements Callable<Integer> {
  /** The other options say which fleet and rules are meant, so a plan needs them too. */
  private static final Set<String> OWN_OPTIONS =
      Set.of("--by", "--failures", "--fail-on", "--output");

  private final Streams streams;

  @Parameters(paramLabel = "FILE|DIR|-", description = "Manifests. Default: standard input.")
  private List<String> files = new ArrayList<>();

  @Option(
      names = "--by",
      paramLabel = "DOMAIN",
      description =
          "What fails: node, zone, region, cluster or a label. It may repeat. Default: node, zone and cluster.")
  private List<String> by = new ArrayList<>();

  @Option(names = "--failures", paramLabel = "1|2", description = "With 2, try pairs as well.")
  private int failures = 1;

  @Option(
      names = "--fail-on",
      paramLabel = "dark|short",
      description = "Exit 1 on a finding of this kind or a worse one, unless it is accepted.")
  private Resilience.@Nullable Outcome failOn;

  @CommandLine.Spec private CommandLine.Model.@Nullable CommandSpec spec;
  @Mixin private OutputOption output = new OutputOption();
  @Mixin private ServerOption remote = new ServerOption();
  @Mixin private InputOptions inputs = new InputOptions();
  @Mixin private RuleOptions ruleOptions = new RuleOptions();

  ResilienceCommand(Streams streams) {
    this.streams = streams;
  }

  @Override
  public Integer call() {
    inputs.refuseBeside(remote, files, ruleOptions);
    if (failures != 1 && failures != 2) {
      throw Taintwise.misuse("--failures must be 1 or 2");
    }
    String worst = remote.isGiven() ? ask() : run();
    if (failOn == null
        || worst.equals("none")
        || (worst.equals("short") && failOn == Resilience.Outcome.DARK)) {
      return 0;
    }
    streams
        .err()
        .println(
            (worst.equals("unknown")
                    ? "not every failure was played"
                    : "a failure leaves an application " + worst)
                + ", and --fail-on is "
                + failOn);
    return Taintwise.GATE_FAILED;
  }

  private String run() {
    Resilience answer;
    try (Simulation fleet =
            inputs.withCycles().evaluate(files, ruleOptions, streams).simulation(streams);
        Progress progress = new Progress(streams.err())) {
      answer =
          FailureRun.of(
              fleet,
              new Resilience.Request(by, failures == 2, planCommand()),
              progress.bar("Trying failures"));
    }
    output.write(streams, answer, out -> ResilienceReport.print(out, answer));
    return answer.worst();
  }

  private String planCommand() {
    Stream<String> options =
        requireNonNull(spec).commandLine().getParseResult().matchedOptionsSet().stream()
            .filter(option -> !OWN_OPTIONS.contains(option.longestName()))
            .flatMap(
                option ->
                    option.arity().max() == 0
                        ? Stream.of(option.longestName())
                        : option.originalStringValues().stream()
                            .flatMap(value -> Stream.of(option.longestName(), value)));
    return Stream.of(Stream.of("taintwise", "plan"), files.stream(), options)
        .flatMap(each -> each)
        .map(Shell::word)
        .collect(joining(" "));
  }

  private String ask() {
    Map<String, List<String>> query =
        Map.of(
            "by",
            by,
            "failures",
            List.of(String.valueOf(failures)),
            "format",
            List.of(output.format().name()));
    return ServerOption.header(
        remote.ask("/v1/resilience", query, null, streams), Resilience.WORST_HEADER);
  }
}
