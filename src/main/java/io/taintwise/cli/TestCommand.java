package io.taintwise.cli;

import static java.util.Objects.requireNonNull;

import io.taintwise.authoring.test.TestReport;
import io.taintwise.authoring.test.TestRun;
import io.taintwise.authoring.test.TestRunner;
import io.taintwise.problem.Refusal;
import io.taintwise.service.reload.FolderWatch;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Run the *.test.yaml files.")
final class TestCommand implements Callable<Integer> {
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

  @Option(names = "--junit", paramLabel = "FILE", description = "Also write JUnit XML.")
  private @Nullable Path junit;

  @Option(names = "--watch", description = "Run again whenever a rule, policy or test is saved.")
  private boolean watch;

  @Mixin private OutputOption output = new OutputOption();
  @Mixin private RuleOptions ruleOptions = new RuleOptions();

  TestCommand(Streams streams) {
    this.streams = streams;
  }

  @Override
  public Integer call() throws InterruptedException {
    if (!watch) {
      return runOnce();
    }
    FolderWatch files =
        new FolderWatch(
            () -> Stream.concat(ruleOptions.folders().stream(), paths.stream()).toList());
    while (true) {
      try {
        runOnce();
      } catch (Refusal refusal) {
        streams.report(refusal);
      }
      streams.err().println("Watching for changes; Ctrl-C ends.");
      while (!files.settledAnew()) {
        Thread.sleep(FolderWatch.INTERVAL.toMillis());
      }
    }
  }

  private int runOnce() {
    TestRun run =
        new TestRunner(RuleOptions.rulebook(), ruleOptions.sources())
            .run(paths.isEmpty() ? ruleOptions.folders() : paths, filter);
    output.write(streams, TestReport.json(run), out -> TestReport.print(out, run, coverage));
    try {
      if (junit != null) {
        Files.createDirectories(requireNonNull(junit.toAbsolutePath().getParent()));
        Files.writeString(junit, TestReport.junit(run));
      }
    } catch (IOException fault) {
      throw new UncheckedIOException(fault);
    }
    return run.passed() ? 0 : Taintwise.GATE_FAILED;
  }
}
