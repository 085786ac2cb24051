package io.taintwise.cli.ask;

import io.taintwise.analysis.facts.FactListing;
import io.taintwise.cli.Streams;
import io.taintwise.cli.Taintwise;
import io.taintwise.cli.options.InputOptions;
import io.taintwise.cli.options.OutputOption;
import io.taintwise.cli.options.RuleOptions;
import io.taintwise.fact.value.Ref;
import io.taintwise.manifest.kinds.Kinds;
import io.taintwise.manifest.kinds.NamedPaths;
import io.taintwise.rulebook.FieldsReadByRules;
import io.taintwise.rulebook.RuleSet;
import io.taintwise.rulebook.Sources;
import io.taintwise.simulation.Simulation;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Print what the rules see.")
public final class FactsCommand implements Callable<Integer> {
  private final Streams streams;

  @Parameters(paramLabel = "FILE|DIR|-", description = "Manifests. Default: standard input.")
  private List<String> files = new ArrayList<>();

  @Option(
      names = "--only",
      paramLabel = "REFERENCE",
      description = "Only the facts about this object, such as Node/a.")
  private @Nullable Ref only;

  @Option(
      names = "--path",
      paramLabel = "PATH",
      description = "Also show what each object has at this path, such as spec.nodeName.")
  private List<String> paths = new ArrayList<>();

  @Mixin private OutputOption output = new OutputOption();
  @Mixin private InputOptions inputs = new InputOptions();
  @Mixin private RuleOptions ruleOptions = new RuleOptions();

  public FactsCommand(Streams streams) {
    this.streams = streams;
  }

  @Override
  public Integer call() {
    Sources sources = ruleOptions.sources();
    NamedPaths read =
        sources.readings().paths().with(FieldsReadByRules.OF_ALL_FIELDS).with(askedPaths());
    Supplier<RuleSet> rules = () -> RuleOptions.rulebook().statingEveryFact().load(sources);
    try (Simulation fleet = inputs.evaluate(files, rules, read, streams).simulation(streams)) {
      Iterator<FactListing.Entry> facts = FactListing.of(fleet, only).iterator();
      output.write(
          streams,
          Map.of("facts", facts),
          out -> facts.forEachRemaining(entry -> FactListing.print(out, entry)));
    }
    return 0;
  }

  private NamedPaths askedPaths() {
    Set<NamedPaths.Entry> entries = new HashSet<>();
    for (String path : paths) {
      if (!FieldsReadByRules.faultInPath(path).isEmpty()) {
        throw Taintwise.misuse("--path: " + FieldsReadByRules.faultInPath(path));
      }
      Kinds.everyName().forEach(kind -> entries.add(new NamedPaths.Entry(kind, path)));
    }
    return new NamedPaths(entries);
  }
}
