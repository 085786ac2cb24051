package io.taintwise.cli;

import static java.util.Objects.requireNonNull;

import io.taintwise.fact.value.Ref;
import io.taintwise.simulation.Simulation;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** A question about one object, answered from files or by a running service. */
abstract class SubjectCommand implements Callable<Integer> {
  final Streams streams;
  private final String route;

  @Parameters(
      index = "0",
      paramLabel = "REFERENCE",
      description = "Such as Pod/shop/web-1 or ResourceBinding/shop/cart.")
  private @Nullable Ref reference;

  @Parameters(
      index = "1..*",
      paramLabel = "FILE|DIR|-",
      description = "Manifests. Default: standard input.")
  private List<String> files = new ArrayList<>();

  @Option(
      names = "--at",
      paramLabel = "TIME",
      description = "With --server, ask about this time in its history.")
  private @Nullable String at;

  @Mixin OutputOption output = new OutputOption();
  @Mixin private ServerOption remote = new ServerOption();
  @Mixin private InputOptions inputs = new InputOptions();
  @Mixin private RuleOptions ruleOptions = new RuleOptions();

  SubjectCommand(Streams streams, String route) {
    this.streams = streams;
    this.route = route;
  }

  abstract void answer(Simulation fleet, Ref subject);

  @Override
  public Integer call() {
    Ref ref = requireNonNull(reference);
    inputs.refuseBeside(remote, files, ruleOptions);
    if (remote.isGiven()) {
      remote.ask(
          route + ServerOption.encoded(ref.toString()).replace("%2F", "/"),
          Map.of("format", List.of(output.format().name()), "at", Stream.ofNullable(at).toList()),
          null,
          streams);
      return 0;
    }
    if (at != null) {
      throw Taintwise.misuse("only a service has a history; use --server, or --now for files");
    }
    try (Simulation fleet = inputs.evaluate(files, ruleOptions, streams).simulation(streams)) {
      answer(fleet, ref);
    }
    return 0;
  }
}
