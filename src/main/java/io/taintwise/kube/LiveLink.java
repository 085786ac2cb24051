package io.taintwise.kube;

import io.taintwise.kube.enforce.EnforceMode;
import io.taintwise.kube.enforce.Enforcer;
import io.taintwise.kube.watch.Watches;
import io.taintwise.service.BackgroundThreads;
import io.taintwise.service.Log;
import io.taintwise.service.Service;
import java.time.Duration;
import java.time.InstantSource;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A service's link to an API server. */
public final class LiveLink implements AutoCloseable {
  private final ApiServer server;
  private final Optional<Enforcer.Mandate> mandate;
  private final BackgroundThreads background = new BackgroundThreads();
  private final Watches watches;
  private volatile boolean rulesCurrent;
  private volatile @Nullable Enforcer enforcer;

  public LiveLink(ApiServer server, Optional<Enforcer.Mandate> mandate) {
    this.server = server;
    this.mandate = mandate;
    watches = new Watches(server, background);
  }

  /** Lists, brings in the rules on disk, and only then begins to act and runs {@code next}. */
  public void start(Service service, InstantSource clock, Runnable next) {
    watches.start(service);
    background.start("live", () -> beginOnceListed(service, clock, next));
  }

  private void beginOnceListed(Service service, InstantSource clock, Runnable next) {
    while (!watches.wasListed()) {
      if (!background.pause(Duration.ofMillis(20))) {
        return;
      }
    }
    mandate.ifPresent(given -> enforcer = new Enforcer(server, service, watches, given, clock));
    service.start();
    enforcer().ifPresent(made -> made.start(background));
    next.run();
    rulesCurrent = true;
    String work = mandate.isPresent() ? "enforcing " + duties() : "writing nothing";
    Log.info("watching " + server.address() + ", and " + work);
  }

  public Watches watches() {
    return watches;
  }

  /** Empty when it only watches. */
  public Set<EnforceMode> duties() {
    return mandate.map(Enforcer.Mandate::duties).orElse(Set.of());
  }

  public String address() {
    return server.address();
  }

  /** As {@link Enforcer#disagreement}; empty with no enforcer. */
  public String disagreement() {
    return enforcer().map(Enforcer::disagreement).orElse("");
  }

  /** Why no decisions are served; empty when they are. */
  public String unreadiness() {
    String unready = watches.unreadiness();
    return unready.isEmpty() && !rulesCurrent ? "the rules on disk are still loading" : unready;
  }

  /** Empty when it only watches, or has not begun to act. */
  public Optional<Enforcer> enforcer() {
    return Optional.ofNullable(enforcer);
  }

  @Override
  public void close() {
    background.close();
    server.close();
  }
}
