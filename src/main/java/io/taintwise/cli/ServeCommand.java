package io.taintwise.cli;

import io.taintwise.engine.Mode;
import io.taintwise.fact.RunOptions;
import io.taintwise.fleet.Background;
import io.taintwise.fleet.FolderWatch;
import io.taintwise.fleet.Service;
import io.taintwise.fleet.store.Database;
import io.taintwise.fleet.store.Store;
import io.taintwise.http.Access;
import io.taintwise.http.Server;
import java.nio.file.Path;
import java.time.Duration;
import java.time.InstantSource;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    description =
        "Run the service: hold facts, keep their decisions current, and reload rules on save.")
final class ServeCommand implements Callable<Integer> {
  @Mixin private ListenOptions listen = new ListenOptions();
  @Mixin private RuleOptions ruleOptions = new RuleOptions();
  @Mixin private GateOptions gates = new GateOptions();

  @Option(
      names = "--data",
      paramLabel = "DIR",
      description = "Where facts, memory and events are kept. Default: ./data.")
  private Path data = Path.of("data");

  @Option(
      names = "--partial",
      description = "The facts are only part of a fleet: leave out the brakes that count nodes.")
  private boolean partial;

  @Option(
      names = "--deschedule-interval",
      paramLabel = "DURATION",
      description = "How long the descheduler's limits count. Default: 5m.")
  private Duration descheduleInterval = Duration.ofMinutes(5);

  @Option(
      names = "--max-fact-age",
      paramLabel = "DURATION",
      description = "Hold evictions from a target that has not been sent for this long.")
  private @Nullable Duration maxFactAge;

  @Option(
      names = "--max-events",
      paramLabel = "N",
      description = "How many events the log keeps. Default: 100000.")
  private long maxEvents = 100_000;

  private final Background background = new Background();

  @Override
  public Integer call() {
    if (maxEvents < 1) {
      throw Taintwise.misuse("--max-events must be 1 or more");
    }
    Server.Listener listener = listen.listener();
    Access access = listen.access();
    Database database = new Database(data);
    CompletableFuture<Service> opening =
        CompletableFuture.supplyAsync(
            () -> open(database), work -> new Thread(work, "opening").start());
    new Server(listener, access, opening, () -> "")
        .run(
            () -> {
              background.close();
              if (opening.isDone() && !opening.isCompletedExceptionally()) {
                opening.join().close();
              }
            });
    return 0;
  }

  private Service open(Database database) {
    FolderWatch watch = new FolderWatch(ruleOptions::folders);
    Service service =
        Service.open(
            new Store(database, maxEvents),
            new Service.Setup(
                RuleOptions.rulebook(),
                ruleOptions::sources,
                gates.gates(ruleOptions, false),
                new RunOptions(partial, descheduleInterval, maxFactAge),
                Mode.STANDING,
                kind -> false,
                InstantSource.system()));
    service.catchUpWithDisk();
    background.every(Duration.ofSeconds(1), "clock", service.fleet()::tick);
    background.every(
        FolderWatch.INTERVAL,
        "reload",
        () -> {
          if (watch.settledAnew()) {
            service.reloader().reload(false);
          }
        });
    return service;
  }
}
