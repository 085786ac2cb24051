package io.taintwise.cli;

import io.taintwise.engine.Evaluation;
import io.taintwise.engine.Snapshot;
import io.taintwise.fact.RunOptions;
import io.taintwise.manifest.CrossChecks;
import io.taintwise.manifest.Input;
import io.taintwise.manifest.ManifestReader;
import io.taintwise.problem.Refusal;
import io.taintwise.rulebook.RuleSet;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Which objects a command reads, and how it judges them. */
final class InputOptions {
  @Option(
      names = "--now",
      paramLabel = "TIME",
      description = "The time of the evaluation, in RFC 3339. Default: the present.")
  private @Nullable Instant now;

  @Option(
      names = "--partial",
      description = "The input is only part of a fleet: leave out the brakes that count nodes.")
  private boolean partial;

  Instant now() {
    return now != null ? now : Instant.now().truncatedTo(ChronoUnit.SECONDS);
  }

  RunOptions runOptions() {
    return RunOptions.oneShot(partial);
  }

  /** Refuses what would be ignored when a server answers. */
  void refuseBeside(Remote remote, List<String> files, RuleOptions rules) {
    if (remote.isGiven() && (!files.isEmpty() || now != null || partial || rules.isGiven())) {
      throw Taintwise.misuse(
          "--server uses that server's facts, rules and clock, so it takes no file, --now, --partial, --rules or --policies");
    }
  }

  /** Reads the input while the rules load, and decides. */
  Evaluation evaluate(List<String> files, RuleOptions rules, Streams streams) {
    CompletableFuture<RuleSet> loading = CompletableFuture.supplyAsync(rules::load);
    Input input = read(files, streams);
    streams.warn(input.warnings());
    return Snapshot.of(input, runOptions(), now()).open(loading.join());
  }

  /** With no file, reads standard input, unless that is a terminal. */
  Input read(List<String> files, Streams streams) {
    if (files.isEmpty() && Boolean.getBoolean("taintwise.terminalInput")) {
      throw new Refusal(Refusal.Cause.UNREADABLE, "name a file or folder, or pipe manifests in");
    }
    ManifestReader reader = new ManifestReader();
    for (String file : files.isEmpty() ? List.of("-") : files) {
      if (file.equals("-")) {
        reader.read("standard input", streams.in());
      } else {
        reader.read(Path.of(file));
      }
    }
    return CrossChecks.finishComplete(reader);
  }
}
