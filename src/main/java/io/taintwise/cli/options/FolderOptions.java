package io.taintwise.cli.options;

import io.taintwise.cli.Streams;
import io.taintwise.manifest.ManifestReader;
import io.taintwise.manifest.folder.FolderReader;
import io.taintwise.manifest.syntax.Text;
import io.taintwise.problem.Problem;
import io.taintwise.problem.Refusal;
import io.taintwise.report.Terminal;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Option;

/** How files and folders of manifests are read. */
public final class FolderOptions {
  @Option(
      names = "--exclude",
      paramLabel = "GLOB",
      description = "In a folder, leave out what matches, as a line of .taintwiseignore does.")
  private List<String> excluded = new ArrayList<>();

  @Option(names = "--render", description = "Run kustomize or helm on the folders that need it.")
  private boolean render;

  @Option(
      names = "--list-skipped",
      description = "List the files in folders that were passed over.")
  private boolean listSkipped;

  @Option(
      names = "--descheduler-policy",
      paramLabel = "NAME",
      description =
          "Of several descheduler policies, take the one whose file or object has this in its name.")
  private String policy = "";

  /** As {@link #read}, for today's fleet. */
  public ManifestReader readFleet(List<String> files, Streams streams, ManifestReader reader) {
    return read(files, streams, reader.pickingPolicy(policy));
  }

  /** Says on standard error what was passed over. */
  public ManifestReader read(List<String> files, Streams streams, ManifestReader reader) {
    FolderReader folders = new FolderReader(excluded, render ? new Tools() : null);
    for (String file : files) {
      if (file.equals("-")) {
        reader.read("standard input", unzipped(streams.in()));
      } else {
        folders.read(Path.of(file), reader);
      }
    }
    PrintStream err = streams.err();
    if (listSkipped) {
      folders
          .skipped()
          .forEach((file, why) -> err.println(Terminal.safe("passed over " + file + ": " + why)));
    } else if (!folders.skipped().isEmpty()) {
      String count = Terminal.count(folders.skipped().size(), "file", "files");
      err.println("passed over " + count + "; --list-skipped says which, and why");
    }
    return reader;
  }

  private static InputStream unzipped(InputStream in) {
    try {
      return Text.unzipped(in);
    } catch (IOException fault) {
      throw new Refusal(
          Refusal.Cause.UNREADABLE,
          Problem.at("standard input", 0, "cannot be read: " + fault.getMessage()));
    }
  }
}
