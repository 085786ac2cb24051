package io.taintwise.cli;

import static java.util.Objects.requireNonNullElse;

import io.taintwise.engine.Mode;
import io.taintwise.fact.RunOptions;
import io.taintwise.fleet.Background;
import io.taintwise.fleet.DemoFleet;
import io.taintwise.fleet.FolderWatch;
import io.taintwise.fleet.Service;
import io.taintwise.fleet.store.Database;
import io.taintwise.fleet.store.Store;
import io.taintwise.http.Access;
import io.taintwise.http.Server;
import io.taintwise.live.Enforcer;
import io.taintwise.live.Live;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.InstantSource;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import org.apache.commons.io.FileUtils;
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
  @Mixin private ClusterOptions cluster = new ClusterOptions();
  @Mixin private EnforceOptions enforce = new EnforceOptions();

  @Option(
      names = "--data",
      paramLabel = "DIR",
      description = "Where facts, memory and events are kept. Default: ./data.")
  private @Nullable Path data;

  @Option(
      names = "--demo",
      description = "Start with a small, lively fleet, in a store that is thrown away.")
  private boolean demo;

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
  private final InstantSource clock = InstantSource.system();

  @Override
  public Integer call() throws IOException {
    refuseMisuse();
    Server.Listener listener = listen.listener();
    Access access = listen.access();
    listen.requireFreePort();
    Optional<Enforcer.Mandate> mandate = enforce.mandate();
    Optional<Live> live =
        cluster.isGiven() ? Optional.of(new Live(cluster.connect(), mandate)) : Optional.empty();
    Path folder =
        demo
            ? Files.createTempDirectory("taintwise-demo")
            : requireNonNullElse(data, Path.of("data"));
    Database database = new Database(folder);
    CompletableFuture<Service> opening =
        CompletableFuture.supplyAsync(
            () -> open(database, live), work -> new Thread(work, "opening").start());
    new Server(listener, access, opening, live)
        .run(
            () -> {
              live.ifPresent(Live::close);
              background.close();
              if (opening.isDone() && !opening.isCompletedExceptionally()) {
                opening.join().close();
              }
              if (demo) {
                FileUtils.deleteQuietly(folder.toFile());
              }
            });
    return 0;
  }

  private void refuseMisuse() {
    if (maxEvents < 1) {
      throw Taintwise.misuse("--max-events must be 1 or more");
    }
    if (!enforce.names().isEmpty() && !cluster.isGiven()) {
      throw Taintwise.misuse("--enforce needs --kubeconfig or --in-cluster");
    }
    if (cluster.isGiven() && (maxFactAge != null || partial)) {
      throw Taintwise.misuse(
          "--max-fact-age and --partial are for facts that are sent; those from an API server are whole, and watched for staleness");
    }
    if (demo && (data != null || cluster.isGiven())) {
      throw Taintwise.misuse(
          "--demo has a fleet and a store of its own, so it takes no --data, --kubeconfig or --in-cluster");
    }
  }

  private Service open(Database database, Optional<Live> live) {
    Store store = new Store(database, maxEvents);
    store.lastGood().ifPresent(ruleOptions::expect);
    FolderWatch watch = new FolderWatch(ruleOptions::folders);
    Service service =
        Service.open(
            store,
            new Service.Setup(
                RuleOptions.rulebook(),
                ruleOptions::sources,
                gates.gates(ruleOptions, !enforce.names().isEmpty()),
                new RunOptions(partial, descheduleInterval, maxFactAge, enforce.names()),
                live.isPresent() ? Mode.LIVE : Mode.STANDING,
                kind -> live.isPresent() && live.get().watches(kind),
                clock));
    Runnable reloadOnSave =
        () ->
            background.every(
                FolderWatch.INTERVAL,
                "reload",
                () -> {
                  if (watch.settledAnew()) {
                    service.reloader().reload(false);
                  }
                });
    if (live.isPresent()) {
      live.get().start(service, clock, reloadOnSave);
    } else {
      service.catchUpWithDisk();
      reloadOnSave.run();
    }
    if (demo) {
      new DemoFleet(service, clock).start(background);
    }
    background.every(Duration.ofSeconds(1), "clock", service.fleet()::tick);
    return service;
  }
}
