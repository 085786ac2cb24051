package io.taintwise.cli.store;

import static java.util.Objects.requireNonNull;

import io.taintwise.cli.Streams;
import io.taintwise.cli.options.OutputOption;
import io.taintwise.report.Terminal;
import io.taintwise.service.store.Backup;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import org.apache.commons.io.FileUtils;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Copy the service's data folder, without stopping the service.")
public final class BackupCommand implements Callable<Integer> {
  private final Streams streams;

  @Parameters(
      paramLabel = "COPY",
      description = "A new folder. To restore, serve with --data COPY.")
  private @Nullable Path copy;

  @Option(
      names = "--data",
      paramLabel = "DIR",
      description = "The service's data folder. Default: ./data.")
  private Path data = Path.of("data");

  @Mixin private OutputOption output = new OutputOption();

  public BackupCommand(Streams streams) {
    this.streams = streams;
  }

  @Override
  public Integer call() {
    String folder = requireNonNull(copy).toString();
    long bytes = Backup.write(data, copy);
    String line =
        "wrote and checked "
            + Terminal.safe(folder)
            + ", "
            + FileUtils.byteCountToDisplaySize(bytes);
    Map<String, ?> json = new TreeMap<>(Map.of("folder", folder, "bytes", bytes));
    output.write(streams, json, out -> out.println(line));
    return 0;
  }
}
