package io.taintwise.kube.replicas;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.taintwise.kube.ApiServer;
import io.taintwise.problem.Refusal;
import io.taintwise.report.Json;
import io.taintwise.service.BackgroundThreads;
import io.taintwise.service.Log;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.LongSupplier;

/**
 * Competes for a Lease, so that one replica writes. As in client-go, time is judged by this
 * process's monotonic clock alone: a Lease has run out once it has not changed for its duration.
 */
public final class LeaderElection {
  private static final Duration LENGTH = Duration.ofSeconds(15);

  /** A write that begins by then has ended before anyone else can lead. */
  private static final Duration MAY_BEGIN_WRITES =
      LENGTH.minus(ApiServer.WRITE_PATIENCE).minusSeconds(1);

  private static final Duration RETRY = Duration.ofSeconds(1);
  private static final DateTimeFormatter MICROSECONDS =
      DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ss.SSSSSS'Z'", Locale.ROOT)
          .withZone(ZoneOffset.UTC);

  private final Lease lease;
  private final LongSupplier nanos;
  private final String identity =
      requireNonNullElse(System.getenv("HOSTNAME"), "taintwise") + "_" + UUID.randomUUID();
  private String seen = "";
  private long seenAt;
  private volatile boolean holding;
  private volatile long renewedAt;
  private volatile long term;
  private volatile boolean vacant;
  private volatile String obstacle = "";

  public LeaderElection(Lease lease, LongSupplier nanos) {
    this.lease = lease;
    this.nanos = nanos;
  }

  public boolean isLeading() {
    return holding && nanos.getAsLong() - renewedAt < MAY_BEGIN_WRITES.toNanos();
  }

  /**
   * As {@link #isLeading}, but asks the API server too, since someone may have taken the Lease by
   * force.
   */
  public boolean confirm() {
    try {
      return isLeading() && isHolder(lease.read()) && isLeading();
    } catch (Refusal unanswered) {
      return false;
    }
  }

  boolean isHolder(JsonNode current) {
    return current.at("/spec/holderIdentity").asText().equals(identity);
  }

  /** Grows each time this replica takes the Lease. */
  long term() {
    return term;
  }

  boolean isVacant() {
    return vacant;
  }

  /** Why this replica cannot compete; empty when it can. */
  public String obstacle() {
    return obstacle;
  }

  /**
   * Competes only while {@code fit}, so that a replica that cannot write makes way for one that
   * can.
   */
  public void run(BackgroundThreads background, BooleanSupplier fit) {
    do {
      if (!lease.isThrottled()) {
        step(fit.getAsBoolean());
      }
    } while (background.pause(RETRY));
    if (holding) {
      step(false);
    }
  }

  void step(boolean fit) {
    long began = nanos.getAsLong();
    if (!fit) {
      hold(false);
    }
    try {
      if (lease.update(current -> next(current, fit)) && fit) {
        renewedAt = began;
        hold(true);
      }
      obstacle = "";
    } catch (Refusal failed) {
      String why = "cannot hold " + lease + ", so nothing is written: " + failed.getMessage();
      if (!why.equals(obstacle)) {
        Log.warn(why);
      }
      obstacle = why;
      hold(isLeading());
    }
  }

  private Optional<ObjectNode> next(JsonNode current, boolean fit) {
    JsonNode spec = current.path("spec");
    if (!spec.toString().equals(seen)) {
      seen = spec.toString();
      seenAt = nanos.getAsLong();
    }
    boolean mine = isHolder(current);
    long seconds = spec.path("leaseDurationSeconds").asLong(LENGTH.toSeconds());
    boolean expired = nanos.getAsLong() - seenAt > TimeUnit.SECONDS.toNanos(seconds);
    vacant = !mine && (spec.path("holderIdentity").asText("").isEmpty() || expired);
    hold(holding && mine);
    if (!mine && !(fit && vacant)) {
      return Optional.empty();
    }
    String now = MICROSECONDS.format(Instant.now());
    ObjectNode patch = Json.object();
    ObjectNode changed = patch.putObject("spec").put("holderIdentity", fit ? identity : "");
    changed.put("leaseDurationSeconds", fit ? LENGTH.toSeconds() : 1).put("renewTime", now);
    if (!mine) {
      changed.put("acquireTime", now);
      changed.put("leaseTransitions", spec.path("leaseTransitions").asInt(-1) + 1);
    }
    return Optional.of(patch);
  }

  private synchronized void hold(boolean held) {
    if (held != holding) {
      term += held ? 1 : 0;
      holding = held;
      Log.info(held ? "leading: this replica holds " + lease : "no longer leading");
    }
  }
}
