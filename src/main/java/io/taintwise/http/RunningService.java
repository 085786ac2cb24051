package io.taintwise.http;

import io.taintwise.engine.Evaluation;
import io.taintwise.http.request.When;
import io.taintwise.kube.LiveLink;
import io.taintwise.problem.Refusal;
import io.taintwise.service.Service;
import java.time.Instant;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * The service behind the routes, which may still be loading.
 *
 * @param opening completes when the rules and facts are loaded
 * @param live its link to an API server, if it has one
 * @param wanted set once a request has needed the service
 */
public record RunningService(
    CompletableFuture<Service> opening, Optional<LiveLink> live, AtomicBoolean wanted) {
  private static final long LONGEST_WAIT_SECONDS = 30;
  private static final String LOADING = "the rules and facts are still loading";

  /** Empty until it has loaded. */
  public Optional<Service> ifOpen() {
    return opening.isDone() && !opening.isCompletedExceptionally()
        ? Optional.of(opening.join())
        : Optional.empty();
  }

  /** Waits a little for a service that is still starting. */
  public Service service() {
    wanted.set(true);
    try {
      return opening.get(LONGEST_WAIT_SECONDS, TimeUnit.SECONDS);
    } catch (InterruptedException | ExecutionException | TimeoutException notOpen) {
      throw new Refusal(Refusal.Cause.UNAVAILABLE, LOADING);
    }
  }

  /** As {@link #service}, for an answer that would mislead while the facts are incomplete. */
  public Service withAllFacts() {
    Service service = service();
    return unless(unreadiness(), service);
  }

  /** The past can be asked about while the present is in doubt. */
  public Service forQuestion(@Nullable Instant at) {
    return at == null ? withAllFacts() : service();
  }

  /** Reads the decisions of that time. The reader must be quick, and change nothing. */
  public <T> T read(When when, Function<Evaluation, T> reader) {
    return forQuestion(when.at).read(when.at, reader);
  }

  /** A reload needs the facts too, but may be what brings this replica back in step. */
  public Service forReload() {
    Service service = service();
    return unless(live.map(LiveLink::unreadiness).orElse(""), service);
  }

  private static Service unless(String unready, Service service) {
    if (!unready.isEmpty()) {
      throw new Refusal(Refusal.Cause.UNAVAILABLE, unready);
    }
    return service;
  }

  /** Why the facts cannot be trusted; empty when they can. */
  public String unreadiness() {
    return ifOpen().isEmpty()
        ? LOADING
        : live.map(link -> StringUtils.defaultIfEmpty(link.unreadiness(), link.disagreement()))
            .orElse("");
  }
}
