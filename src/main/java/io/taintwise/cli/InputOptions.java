package io.taintwise.cli;

import io.taintwise.fact.RunOptions;
import io.taintwise.manifest.CrossChecks;
import io.taintwise.manifest.Input;
import io.taintwise.manifest.ManifestReader;
import io.taintwise.problem.Refusal;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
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
