package io.taintwise.cli.options;

import io.taintwise.cli.Streams;
import io.taintwise.report.Json;
import java.io.PrintWriter;
import java.util.function.Consumer;
import picocli.CommandLine.Option;

/** The choice between text for people and JSON. */
public final class OutputOption {
  enum Format {
    text,
    json
  }

  @Option(
      names = {"-o", "--output"},
      paramLabel = "FORMAT",
      description = "text (default) or json.")
  private Format format = Format.text;

  public void write(Streams streams, Object json, Consumer<PrintWriter> text) {
    if (format == Format.json) {
      Json.pretty(streams.out(), json);
    } else {
      streams.print(text);
    }
  }
}
