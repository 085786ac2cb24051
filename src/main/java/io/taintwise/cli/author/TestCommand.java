package io.taintwise.cli.author;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.taintwise.authoring.test.MutationRun;
import io.taintwise.authoring.test.TestReport;
import io.taintwise.authoring.test.TestRun;
import io.taintwise.authoring.test.TestRunner;
import io.taintwise.authoring.test.TestSuite;
import io.taintwise.cli.Progress;
import io.taintwise.cli.Streams;
import io.taintwise.cli.Taintwise;
import io.taintwise.cli.options.OutputOption;
import io.taintwise.cli.options.RuleOptions;
import io.taintwise.problem.Refusal;
import io.taintwise.rulebook.Sources;
import io.taintwise.service.reload.FolderWatch;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Run the *.test.yaml files.")
public final class TestCommand implements Callable<Integer> {
  private final Streams streams;

  @Parameters(
      paramLabel = "PATH",
      description = "Test files or folders. Default: the rules and policies folders.")
  private List<Path> paths = new ArrayList<>();

  @Option(
      names = "--name",
      paramLabel = "TEXT",
      description = "Run only the tests whose names contain this.")
  private String filter = "";

  @Option(names = "--coverage", description = "List the rules that no test fired.")
  private boolean coverage;

  @Option(
      names = "--mutate",
      description =
          "Drop and negate each constraint in turn, and list the changes that no test notices.")
  private boolean mutate;

  @Option(
      names = "--min-noticed",
      paramLabel = "PERCENT",
      description = "Mutate, and exit 1 if the tests notice less than this share of the changes.")
  private @Nullable Integer leastNoticed;

  @Option(names = "--junit", paramLabel = "FILE", description = "Also write JUnit XML.")
  private @Nullable Path junit;

  @Option(
      names = "--watch",
      description = "Run again whenever a rule, policy, test or given file is saved.")
  private boolean watch;

  @Mixin private OutputOption output = new OutputOption();
  @Mixin private RuleOptions ruleOptions = new RuleOptions();

  public TestCommand(Streams streams) {
    this.streams = streams;
  }

  @Override
  public Integer call() throws InterruptedException {
    if (leastNoticed != null && (leastNoticed < 0 || leastNoticed > 100)) {
      throw Taintwise.misuse("--min-noticed must be from 0 to 100");
    }
    if (!watch) {
      return runOnce();
    }
    FolderWatch files =
        new FolderWatch(
            () ->
                Stream.of(ruleOptions.folders(), paths, suite().givenFiles())
                    .flatMap(List::stream)
                    .toList());
    while (true) {
      try {
        runOnce();
      } catch (Refusal refusal) {
        streams.report(refusal);
      }
      streams.err().println("Watching for changes; Ctrl-C ends.");
      while (!files.hasSettledAfterChange()) {
        Thread.sleep(FolderWatch.INTERVAL.toMillis());
      }
    }
  }

  private TestSuite suite() {
    return TestSuite.find(paths.isEmpty() ? ruleOptions.folders() : paths, filter);
  }

  private MutationRun mutations(TestRunner runner, TestSuite suite) {
    AtomicInteger done = new AtomicInteger();
    try (Progress progress = new Progress(streams.err())) {
      progress.show(() -> "Tried " + done + " changes");
      return MutationRun.of(runner, suite, done::incrementAndGet);
    }
  }

  private int runOnce() {
    Sources sources = ruleOptions.sources();
    boolean mutates = mutate || leastNoticed != null;
    if (mutates && sources.rules().isEmpty()) {
      throw Taintwise.misuse("there is nothing to mutate: the rules folder has no .drl file");
    }
    TestRunner runner = new TestRunner(RuleOptions.rulebook(), sources);
    TestSuite suite = suite();
    TestRun run = runner.run(suite);
    MutationRun mutation = mutates && run.passed() ? mutations(runner, suite) : null;
    output.write(
        streams,
        TestReport.json(run, mutation),
        out -> {
          TestReport.print(out, run, coverage);
          if (mutation != null) {
            TestReport.print(out, mutation);
          }
        });
    try {
      if (junit != null) {
        Files.createDirectories(requireNonNull(junit.toAbsolutePath().getParent()));
        Files.writeString(junit, TestReport.junit(run));
      }
    } catch (IOException fault) {
      throw new UncheckedIOException(fault);
    }
    boolean noticed =
        mutation == null || mutation.caughtPercent() >= requireNonNullElse(leastNoticed, 0);
    return run.passed() && noticed ? 0 : Taintwise.GATE_FAILED;
  }
}
