package io.taintwise.cli.store;

import io.taintwise.cli.Streams;
import io.taintwise.cli.Taintwise;
import io.taintwise.cli.options.DatabaseOption;
import io.taintwise.cli.options.OutputOption;
import io.taintwise.report.Terminal;
import io.taintwise.service.store.DataFolder;
import io.taintwise.service.store.Postgres;
import io.taintwise.service.store.Store;
import io.taintwise.service.store.Table;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(description = "Copy a stopped service's data folder into a new PostgreSQL database.")
public final class MoveDataCommand implements Callable<Integer> {
  private final Streams streams;

  @Option(
      names = "--data",
      paramLabel = "DIR",
      description = "The service's data folder. Default: ./data.")
  private Path data = Path.of("data");

  @Mixin private DatabaseOption database = new DatabaseOption();
  @Mixin private OutputOption output = new OutputOption();

  public MoveDataCommand(Streams streams) {
    this.streams = streams;
  }

  @Override
  public Integer call() {
    String unnamed = "name the database with --database or TAINTWISE_DATABASE";
    Postgres target = database.find().orElseThrow(() -> Taintwise.misuse(unnamed));
    DataFolder.requireExistingDatabase(data);
    try (Store from = new Store(new DataFolder(data), Long.MAX_VALUE);
        Store to = new Store(target, Long.MAX_VALUE)) {
      Map<Table, Long> rows = to.copyFrom(from);
      String counts =
          rows.get(Table.OBJECTS) + " objects and " + rows.get(Table.EVENTS) + " events";
      String line =
          "copied " + counts + ", with what is remembered, to " + Terminal.safe(target.name());
      output.write(streams, Map.of("rows", rows), out -> out.println(line));
    }
    return 0;
  }
}
