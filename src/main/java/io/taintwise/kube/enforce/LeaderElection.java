package io.taintwise.kube.enforce;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.kubernetes.client.extended.leaderelection.LeaderCallbacks;
import io.fabric8.kubernetes.client.extended.leaderelection.LeaderElectionConfig;
import io.fabric8.kubernetes.client.extended.leaderelection.LeaderElectionConfigBuilder;
import io.fabric8.kubernetes.client.extended.leaderelection.LeaderElector;
import io.fabric8.kubernetes.client.extended.leaderelection.resourcelock.LeaseLock;
import io.taintwise.fact.value.Ref;
import io.taintwise.kube.ApiServer;
import io.taintwise.kube.Permission;
import io.taintwise.problem.Refusal;
import io.taintwise.report.Json;
import io.taintwise.service.BackgroundThreads;
import io.taintwise.service.Log;
import java.time.Duration;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;

/** Competes for a Lease, so that one replica writes. */
final class LeaderElection {
  private static final Duration LEASE = Duration.ofSeconds(15);
  private static final Duration RENEW_DEADLINE = Duration.ofSeconds(10);
  private static final Duration RETRY = Duration.ofSeconds(1);
  private static final Duration LOOK = Duration.ofMillis(100);

  private final ApiServer server;
  private final Ref lease;
  private final String identity =
      requireNonNullElse(System.getenv("HOSTNAME"), "taintwise") + "_" + UUID.randomUUID();
  private volatile boolean leading;
  private volatile String obstacle = "";

  LeaderElection(ApiServer server, Ref lease) {
    this.server = server;
    this.lease = lease;
  }

  boolean isLeading() {
    return leading;
  }

  /** Why this replica cannot compete; empty when it can. */
  String obstacle() {
    return obstacle;
  }

  /**
   * Competes only while {@code fit}, so that a replica that cannot write makes way for one that
   * can.
   */
  void run(BackgroundThreads background, BooleanSupplier fit) {
    while (background.pause(LOOK)) {
      if (fit.getAsBoolean()) {
        if (mayUseLease()) {
          compete(background, fit);
        } else {
          background.pause(RETRY.multipliedBy(5));
        }
      }
    }
  }

  private void compete(BackgroundThreads background, BooleanSupplier fit) {
    LeaderElector elector = server.client().leaderElector().withConfig(election()).build();
    CompletableFuture<?> term = elector.start();
    boolean going = true;
    while (going) {
      going = background.pause(LOOK) && !term.isDone() && fit.getAsBoolean();
    }
    boolean led = leading;
    leading = false;
    term.cancel(true);
    try {
      if (led) {
        elector.release();
      }
    } catch (RuntimeException unreachable) {
      Log.warn(lease + " could not be given up, and will run out by itself");
    }
  }

  private LeaderElectionConfig election() {
    return new LeaderElectionConfigBuilder()
        .withName(lease.name())
        .withLock(new LeaseLock(lease.namespace(), lease.name(), identity))
        .withLeaseDuration(LEASE)
        .withRenewDeadline(RENEW_DEADLINE)
        .withRetryPeriod(RETRY)
        .withLeaderCallbacks(
            new LeaderCallbacks(() -> become(true), () -> become(false), leader -> {}))
        .build();
  }

  private void become(boolean leader) {
    leading = leader;
    Log.info(leader ? "leading: this replica holds " + lease : "no longer leading");
  }

  /** The elector keeps its failures to itself, so the permissions are asked for first. */
  private boolean mayUseLease() {
    String found;
    try {
      found =
          Stream.of("get", "create", "patch")
              .map(verb -> new Permission(verb, "coordination.k8s.io", "leases"))
              .filter(needed -> !isAllowed(needed))
              .map(needed -> needed.missing() + " in namespace " + lease.namespace())
              .collect(joining("; "));
    } catch (Refusal unanswered) {
      found = String.valueOf(unanswered.getMessage());
    }
    if (!found.isEmpty() && !found.equals(obstacle)) {
      Log.warn("cannot compete for " + lease + ", so nothing is written: " + found);
    }
    obstacle = found;
    return found.isEmpty();
  }

  private boolean isAllowed(Permission needed) {
    ObjectNode review =
        Json.object()
            .put("apiVersion", "authorization.k8s.io/v1")
            .put("kind", "SelfSubjectAccessReview");
    review
        .withObject("/spec/resourceAttributes")
        .put("verb", needed.verb())
        .put("group", needed.group())
        .put("resource", needed.resource())
        .put("namespace", lease.namespace())
        .put("name", needed.verb().equals("create") ? "" : lease.name());
    return server
        .create(
            new Permission("create", "authorization.k8s.io", "selfsubjectaccessreviews"),
            "/apis/authorization.k8s.io/v1/selfsubjectaccessreviews",
            review)
        .succeeded()
        .json()
        .path("status")
        .path("allowed")
        .asBoolean();
  }
}
