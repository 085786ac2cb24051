package io.taintwise.cli;

import io.taintwise.http.Server;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(description = "Run the service.")
final class ServeCommand implements Callable<Integer> {
  private final Streams streams;

  @Option(
      names = "--host",
      paramLabel = "ADDRESS",
      description = "The address to listen on. Default: 127.0.0.1.")
  private String host = "127.0.0.1";

  @Option(names = "--port", paramLabel = "PORT", description = "Default: 8080.")
  private int port = 8080;

  @Mixin private RuleOptions ruleOptions = new RuleOptions();

  ServeCommand(Streams streams) {
    this.streams = streams;
  }

  @Override
  public Integer call() {
    return new Server(host, port, ruleOptions.load()).run(streams.err());
  }
}
