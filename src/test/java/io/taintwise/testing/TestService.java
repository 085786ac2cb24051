package io.taintwise.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.taintwise.engine.Mode;
import io.taintwise.engine.Result;
import io.taintwise.fact.Ref;
import io.taintwise.fact.RunOptions;
import io.taintwise.fleet.Facts;
import io.taintwise.fleet.ReloadGate;
import io.taintwise.fleet.Service;
import io.taintwise.fleet.store.Database;
import io.taintwise.fleet.store.EventLog;
import io.taintwise.fleet.store.Store;
import io.taintwise.manifest.Formats;
import io.taintwise.problem.Problem;
import io.taintwise.rulebook.Sources;
import java.io.ByteArrayInputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;

/** A service on a folder of its own, with a clock and rule files that the test sets. */
public final class TestService implements AutoCloseable {
  public static final Instant TEN = Instant.parse("2026-03-01T10:00:00Z");

  private final Path folder;
  public RunOptions options = new RunOptions(false, Duration.ofMinutes(5), null, List.of());
  public List<ReloadGate> gates = List.of();
  public Sources disk = Sources.BUILT_IN_ONLY;
  public long mostEvents = 100_000;
  public Instant now = TEN;
  private Service service;

  public TestService(Path folder) {
    this.folder = folder;
  }

  public Service service() {
    if (service == null) {
      service =
          Service.open(
              new Store(new Database(folder), mostEvents),
              new Service.Setup(
                  Fixtures.RULEBOOK,
                  () -> disk,
                  gates,
                  options,
                  Mode.STANDING,
                  kind -> false,
                  () -> now));
      service.catchUpWithDisk();
    }
    return service;
  }

  public TestService at(String sinceTen) {
    now = TEN.plus(Formats.duration(sinceTen));
    service().fleet().tick();
    return this;
  }

  public Facts.Receipt post(String manifests) {
    return put(manifests, null);
  }

  public Facts.Receipt put(String manifests, Facts.Scope scope) {
    return service()
        .facts()
        .submit("body", new ByteArrayInputStream(manifests.getBytes(UTF_8)), scope);
  }

  public void delete(String reference) {
    service().facts().delete(Ref.parse(reference));
  }

  public List<Problem> reloadRule(String text) {
    return reload(new Sources(true, List.of(Fixtures.file("mine.drl", text)), List.of()));
  }

  public List<Problem> reload(Sources sources) {
    disk = sources;
    return service().reloader().reload(false);
  }

  public Result result() {
    return service().fleet().read(evaluation -> evaluation.result(List.of()));
  }

  /** Each decision as its action, its subject's name and its time of day. */
  public List<String> decisions() {
    return result().decisions().stream()
        .map(
            each ->
                each.action()
                    + " "
                    + each.subject().name()
                    + (each.at() == null ? "" : " " + each.at().toString().substring(11, 19)))
        .toList();
  }

  /** Each event as its type and its time of day. */
  public List<String> events() {
    return service()
        .fleet()
        .store()
        .events()
        .page(null, EventLog.Filter.ALL, 1000)
        .events()
        .stream()
        .map(each -> each.type() + " " + each.time().substring(11, 19))
        .toList();
  }

  /** The next use starts the service again. */
  public void stop() {
    if (service != null) {
      service.close();
    }
    service = null;
  }

  @Override
  public void close() {
    stop();
  }
}
