package io.taintwise.kube;

import io.taintwise.kube.enforce.EnforceMode;
import io.taintwise.kube.enforce.Enforcer;
import io.taintwise.kube.watch.SetAside;
import io.taintwise.kube.watch.Watches;
import io.taintwise.problem.Problem;
import io.taintwise.service.BackgroundThreads;
import io.taintwise.service.Log;
import io.taintwise.service.Service;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A service's link to an API server. */
public final class LiveLink implements AutoCloseable {
  private final ApiServer server;
  private final Optional<Enforcer.Mandate> mandate;
  private final BackgroundThreads background = new BackgroundThreads();
  private final Watches mirror;
  private volatile boolean rulesCurrent;
  private volatile @Nullable Enforcer enforcer;

  public LiveLink(ApiServer server, Optional<Enforcer.Mandate> mandate) {
    this.server = server;
    this.mandate = mandate;
    mirror = new Watches(server, background);
  }

  /** Lists, brings in the rules on disk, and only then begins to act and runs {@code next}. */
  public void start(Service service, InstantSource clock, Runnable next) {
    mirror.start(service);
    background.start(
        "live",
        () -> {
          while (!mirror.wasListed()) {
            if (!background.pause(Duration.ofMillis(20))) {
              return;
            }
          }
          enforcer =
              mandate
                  .map(given -> new Enforcer(server, service, mirror, given, clock))
                  .orElse(null);
          service.start();
          enforcer().ifPresent(made -> made.start(background));
          next.run();
          rulesCurrent = true;
          Log.info(
              "watching "
                  + server.address()
                  + mandate
                      .map(given -> ", and enforcing " + given.duties())
                      .orElse(", and writing nothing"));
        });
  }

  public boolean watches(String kind) {
    return mirror.watches(kind);
  }

  /** Empty when it only watches. */
  public Set<EnforceMode> duties() {
    return mandate.map(Enforcer.Mandate::duties).orElse(Set.of());
  }

  public String address() {
    return server.address();
  }

  /** Why the facts are incomplete or stale at this moment; empty when they are not. */
  public String doubt() {
    return mirror.doubt();
  }

  /** The objects that are left out, because they cannot be read. */
  public List<Problem> setAside() {
    return mirror.setAside().stream().map(SetAside::problem).toList();
  }

  /**
   * Why this replica's decisions do not count: it runs other files than the replicas have accepted,
   * or a guard was lost. Empty when they count.
   */
  public String disagreement() {
    return enforcer().map(Enforcer::disagreement).orElse("");
  }

  /** Why no decisions are served; empty when they are. */
  public String unreadiness() {
    String unready = mirror.unreadiness();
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
