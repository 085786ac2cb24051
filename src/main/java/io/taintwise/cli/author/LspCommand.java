package io.taintwise.cli.author;

import io.taintwise.authoring.editor.EditorServer;
import io.taintwise.cli.Streams;
import io.taintwise.cli.options.RuleOptions;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(description = "Be a language server for rule files, on standard input and output.")
public final class LspCommand implements Callable<Integer> {
  private final Streams streams;

  @Option(
      names = "--stdio",
      hidden = true,
      description = "Some editors pass this. There is no other way.")
  @SuppressWarnings("unused")
  private boolean stdio;

  @Option(names = "--no-builtin-rules", description = "Check the rules folder alone.")
  private boolean withoutBuiltIn;

  public LspCommand(Streams streams) {
    this.streams = streams;
  }

  @Override
  public Integer call() {
    return EditorServer.serve(streams.in(), streams.out(), RuleOptions.rulebook(), !withoutBuiltIn);
  }
}
