package io.taintwise.kube.watch;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import io.taintwise.fact.value.Ref;
import io.taintwise.kube.ApiServer;
import io.taintwise.kube.Throttled;
import io.taintwise.manifest.ManifestObject;
import io.taintwise.manifest.kinds.Kind;
import io.taintwise.manifest.kinds.NamedPaths;
import io.taintwise.problem.Problem;
import io.taintwise.problem.Refusal;
import io.taintwise.report.Json;
import io.taintwise.service.BackgroundThreads;
import io.taintwise.service.Log;
import io.taintwise.service.Service;
import io.taintwise.service.store.Store;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the facts of one kind equal to the API server's: lists, watches, and after any failure
 * lists again.
 */
final class KindWatch {
  /** Short, because the end of a watch is the only sign that its connection is alive. */
  private static final Duration WATCH_LENGTH = Duration.ofSeconds(15);

  private static final Duration OVERDUE = WATCH_LENGTH.plusSeconds(5);
  private static final Duration LOOK_AGAIN = Duration.ofSeconds(5);
  private static final Duration LONGEST_RETRY = Duration.ofSeconds(8);
  private static final int LARGEST_BATCH = 500;

  private final Kind kind;
  private final ApiServer server;
  private final BackgroundThreads background;
  private final Map<Ref, Problem> unreadable = new ConcurrentHashMap<>();
  private volatile boolean watched = true;
  private volatile boolean listed;
  private volatile @Nullable Refusal trouble;
  private volatile boolean mirrored;

  /** The history's count of losses when the objects were last listed. */
  private volatile long lossesListed;

  /** The paths that the objects were listed with. */
  private volatile Set<String> listedWith = Set.of();

  private volatile @Nullable InputStream events;

  /** The resource version from which to go on. */
  private String version = "";

  private Duration retry = Duration.ofMillis(250);

  KindWatch(Kind kind, ApiServer server, BackgroundThreads background) {
    this.kind = kind;
    this.server = server;
    this.background = background;
  }

  Kind kind() {
    return kind;
  }

  /** True too until it is known whether the server offers the kind. */
  boolean isWatched() {
    return watched;
  }

  /** Whether the facts have been complete at some time. */
  boolean wasListed() {
    return listed;
  }

  /**
   * Whether an object was left out that decisions about others rest on. Waiting does not mend that.
   */
  boolean hasFaultyObject() {
    Refusal failed = trouble;
    return (!setsAside() && !unreadable.isEmpty())
        || (failed != null && failed.why() != Refusal.Cause.UNAVAILABLE);
  }

  /** Nothing is decided about a workload or target that is left out, and it harms no other. */
  private boolean setsAside() {
    return kind.role() == Kind.Role.WORKLOAD || kind.role() == Kind.Role.TARGET;
  }

  Stream<Problem> setAside() {
    return setsAside() ? unreadable.values().stream() : Stream.empty();
  }

  /** Why the facts of this kind cannot be trusted now. */
  Optional<String> trouble() {
    return Optional.ofNullable(trouble)
        .map(failed -> failed.problems().get(0).toString())
        .or(
            () ->
                setsAside()
                    ? Optional.empty()
                    : unreadable.values().stream().map(Problem::toString).sorted().findFirst());
  }

  /**
   * Runs until the background closes. The first list is applied only once {@code turn} has come.
   */
  void run(Service service, BooleanSupplier turn) {
    while (!background.isClosed()) {
      try {
        if (server.offers(kind) && !server.isForbidden(kind, this::warnOnce)) {
          mirror(service, turn);
        } else {
          leave(service);
          background.pause(LOOK_AGAIN);
        }
      } catch (IOException | RuntimeException | OutOfMemoryError fault) {
        trouble =
            fault instanceof Refusal refusal
                ? refusal
                : new Refusal(
                    Refusal.Cause.UNAVAILABLE,
                    mirrored && lacks(service.readers().paths())
                        ? kind.plural() + " are listed again, for the fields that new rules read"
                        : "the watch of "
                            + kind.plural()
                            + " broke off: "
                            + ApiServer.rootOf(fault));
        background.pause(retry);
        retry = Collections.min(List.of(retry.multipliedBy(2), LONGEST_RETRY));
      }
    }
  }

  /**
   * Breaks the watch off if new rules need more of each object, or the history has missed a change,
   * so that a new list follows.
   */
  void noticeNeeds(Service service) {
    Store store = service.fleet().store();
    if (lacks(service.readers().paths())
        || (mirrored && lossesListed != store.history().losses() && store.trouble().isEmpty())) {
      IOUtils.closeQuietly(events);
    }
  }

  private boolean lacks(NamedPaths paths) {
    return !listedWith.containsAll(paths.of(kind.name()).keySet());
  }

  private void warnOnce(String warning) {
    if (watched) {
      Log.warn(warning);
    }
  }

  private void leave(Service service) {
    if (mirrored) {
      apply(service, batch(service), true);
    } else if (!listed) {
      service
          .fleet()
          .write(
              transaction ->
                  transaction.record(
                      history -> history.keepOnlyWatched(kind.inReferences(), ref -> false)));
    }
    mirrored = false;
    watched = false;
    listed = true;
    trouble = null;
  }

  private void mirror(Service service, BooleanSupplier turn) throws IOException {
    if (!mirrored) {
      refuseToDropSentPolicies(service);
    }
    watched = true;
    version = list(service, turn);
    while (!background.isClosed()) {
      try {
        watch(service);
        retry = Duration.ofMillis(250);
      } catch (Throttled busy) {
        trouble =
            new Refusal(
                Refusal.Cause.UNAVAILABLE,
                "the watch of " + kind.plural() + " waits: " + busy.getMessage());
        background.pause(busy.pause());
      }
    }
  }

  private String list(Service service, BooleanSupplier turn) {
    listedWith = service.readers().paths().of(kind.name()).keySet();
    ObjectChanges all = batch(service);
    String listedAt = server.list(kind, all::addPage);
    boolean open = true;
    while (open && !turn.getAsBoolean()) {
      trouble = null;
      open = background.pause(Duration.ofMillis(20));
    }
    if (open) {
      apply(service, all, true);
      mirrored = true;
    }
    return listedAt;
  }

  /** Otherwise installing a CRD would silently lift the guards that were sent over HTTP. */
  private void refuseToDropSentPolicies(Service service) {
    Optional<Ref> sent =
        kind.role() != Kind.Role.POLICY
            ? Optional.empty()
            : service.fleet().readObjects(this::ofThisKind).stream()
                .filter(ref -> service.fleet().store().get(ref).isPresent())
                .findFirst();
    if (sent.isPresent()) {
      watched = false;
      throw new Refusal(
          Refusal.Cause.CONFLICT,
          sent.get()
              + " was sent over HTTP, but the API server offers its kind; create it there, and then DELETE it here");
    }
  }

  private void watch(Service service) throws IOException {
    long started = System.nanoTime();
    try (InputStream stream = server.watch(kind, version, WATCH_LENGTH)) {
      events = stream;
      CompletableFuture.delayedExecutor(OVERDUE.toSeconds(), TimeUnit.SECONDS)
          .execute(() -> IOUtils.closeQuietly(stream));
      BufferedReader lines = new BufferedReader(new InputStreamReader(stream, UTF_8), 1 << 16);
      listed = true;
      trouble = null;
      ObjectChanges batch = batch(service);
      for (String line = lines.readLine(); line != null; line = lines.readLine()) {
        JsonNode event = Json.parse(line.getBytes(UTF_8));
        JsonNode object = event.path("object");
        switch (event.path("type").asText()) {
          case "ADDED", "MODIFIED" -> batch.add(object);
          case "DELETED" -> batch.remove(object);
          case "BOOKMARK" -> {}
          default -> {
            apply(service, batch, false);
            throw object.path("code").asInt() == 429
                ? new Throttled(
                    Duration.ofSeconds(object.at("/details/retryAfterSeconds").asLong()))
                : new IOException(object.path("message").asText("an event cannot be read"));
          }
        }
        version = object.path("metadata").path("resourceVersion").asText(version);
        if (!lines.ready() || batch.changes().size() >= LARGEST_BATCH) {
          apply(service, batch, false);
          batch = batch(service);
        }
      }
      apply(service, batch, false);
    }
    Duration lasted = Duration.ofNanos(System.nanoTime() - started);
    if (lasted.compareTo(OVERDUE) >= 0
        || lasted.toSeconds() < 1
        || lacks(service.readers().paths())) {
      throw new IOException("it ended after " + lasted.toSeconds() + "s");
    }
  }

  private ObjectChanges batch(Service service) {
    return new ObjectChanges(
        kind, server.sourceOf(kind), service.readers(), service.fleet().store());
  }

  /** With {@code whole}, the batch holds every object of the kind. */
  private void apply(Service service, ObjectChanges batch, boolean whole) {
    try (batch) {
      if (!background.isClosed() && (whole || !batch.changes().isEmpty())) {
        write(service, batch, whole);
      }
    }
  }

  private void write(Service service, ObjectChanges batch, boolean whole) {
    long losses = service.fleet().store().history().losses();
    boolean historyIsWhole = losses == lossesListed;
    lossesListed = whole ? losses : lossesListed;
    // Noted first, so that nothing is written between the loss of a guard and the news of it.
    batch.unreadable().forEach(this::leaveOut);
    service
        .fleet()
        .write(
            transaction -> {
              if (whole) {
                ofThisKind(transaction.objects())
                    .forEach(ref -> batch.changes().putIfAbsent(ref, Optional.empty()));
                transaction.record(
                    history -> {
                      history.keepOnlyWatched(kind.inReferences(), batch.changes()::containsKey);
                      if (!historyIsWhole) {
                        history.restart(true);
                      }
                    });
              }
              batch
                  .changes()
                  .forEach(
                      (ref, object) -> {
                        if (!transaction.isFolderPolicy(ref)) {
                          transaction.putWatched(ref, object, batch.spool(), historyIsWhole);
                        } else if (object.isPresent()) {
                          throw new Refusal(
                              Refusal.Cause.CONFLICT,
                              ref
                                  + " is in the policies folder and also on the API server; delete one of them");
                        }
                      });
            });
    unreadable
        .keySet()
        .removeIf(
            ref ->
                (whole || batch.changes().containsKey(ref))
                    && !batch.unreadable().containsKey(ref));
  }

  private void leaveOut(Ref ref, Problem problem) {
    if (!problem.equals(unreadable.put(ref, problem))) {
      Log.warn("left out, because it cannot be read: " + problem);
    }
  }

  private List<Ref> ofThisKind(Map<Ref, ManifestObject> objects) {
    return objects.keySet().stream().filter(ref -> ref.kind().equals(kind.inReferences())).toList();
  }
}
