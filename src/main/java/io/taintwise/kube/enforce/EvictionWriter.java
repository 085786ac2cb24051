package io.taintwise.kube.enforce;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.taintwise.engine.Decision;
import io.taintwise.engine.Evaluation;
import io.taintwise.engine.memory.Remembered;
import io.taintwise.fact.value.Ref;
import io.taintwise.kube.ApiReply;
import io.taintwise.kube.ApiServer;
import io.taintwise.kube.Permission;
import io.taintwise.kube.replicas.SharedStateSync;
import io.taintwise.manifest.ManifestObject;
import io.taintwise.manifest.ResourceVersion;
import io.taintwise.problem.Refusal;
import io.taintwise.service.Log;
import io.taintwise.service.Service;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.temporal.ChronoUnit;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BooleanSupplier;

/**
 * Carries out the evictions that are due, one at a time, each checked again first. For one thread.
 */
final class EvictionWriter {
  /** How long to wait for the watch to bring the outcome of an eviction. */
  private static final Duration WATCH_DELAY = Duration.ofMinutes(1);

  private final ApiServer server;
  private final Service service;
  private final PendingActions agenda;
  private final ActionRecorder recorder;
  private final SharedStateSync agreement;
  private final Backoff<String> attempts;
  private final ReturningPods returning;

  EvictionWriter(
      ApiServer server,
      Service service,
      PendingActions agenda,
      ActionRecorder recorder,
      SharedStateSync agreement,
      InstantSource clock) {
    this.agreement = agreement;
    returning = new ReturningPods(clock);
    this.server = server;
    this.service = service;
    this.agenda = agenda;
    this.recorder = recorder;
    attempts = new Backoff<>(clock);
  }

  /** Tries the eviction that is next in line. False if there is none. */
  boolean evictNext(BooleanSupplier mayWrite) {
    Map<String, Decision> due = new LinkedHashMap<>();
    service.fleet().read(agenda::evictions).forEach(each -> due.put(each.id(), each));
    attempts.forgetOld();
    // Those not yet tried go first, so that the ones that a budget refuses cannot use up the rate.
    Optional<Decision> next =
        due.entrySet().stream()
            .filter(each -> attempts.allows(each.getKey()))
            .min(comparing(each -> attempts.nextAt(each.getKey())))
            .map(Map.Entry::getValue);
    next.filter(eviction -> !waitsAsReplacement(eviction))
        .ifPresent(eviction -> attempt(eviction, mayWrite));
    return next.isPresent();
  }

  private boolean waitsAsReplacement(Decision eviction) {
    Optional<ReturningPods.Wait> wait =
        service.fleet().read(evaluation -> returning.waitOf(evaluation, eviction));
    wait.ifPresent(
        each -> {
          attempts.backOff(eviction.id());
          postpone(eviction, each.until(), each.reason());
          recorder.deferred(eviction, each.reason());
          Log.warn(each.reason());
          recorder.publish(
              eviction.subject(),
              eviction.uid(),
              new ActionRecorder.Notice(false, "TaintEvictionBackOff", each.reason(), "taintwise"));
        });
    return wait.isPresent();
  }

  private void postpone(Decision eviction, Instant until, String reason) {
    service
        .fleet()
        .write(
            transaction ->
                transaction.postpone(
                    eviction, until.truncatedTo(ChronoUnit.SECONDS).plusSeconds(1), reason));
  }

  private void attempt(Decision eviction, BooleanSupplier mayWrite) {
    attempts.backOff(eviction.id());
    try {
      ApiReply target = server.get(eviction.target());
      ApiReply workload = server.get(eviction.subject());
      if (target.status() == 404 || workload.status() == 404) {
        return;
      }
      List<ManifestObject> fresh =
          List.of(read(eviction.target(), target), read(eviction.subject(), workload));
      // Its places under the caps count from now, and are on disk before anything happens.
      service.fleet().write(transaction -> transaction.carryOut(eviction));
      Optional<Decision> confirmed =
          service
              .fleet()
              .read(
                  evaluation ->
                      fresh.stream().allMatch(object -> isHeld(evaluation, object))
                          ? agenda.confirmed(evaluation, eviction)
                          : Optional.<Decision>empty());
      if (confirmed.isPresent() && agreement.announce(confirmed.get()) && mayWrite.getAsBoolean()) {
        conclude(
            confirmed.get(),
            fresh.get(1),
            isPod(eviction)
                ? evictPod(confirmed.get())
                : evictBinding(confirmed.get(), workload.json()));
      }
    } catch (Refusal refusal) {
      String why = String.valueOf(refusal.getMessage());
      recorder.failed(eviction, why);
      recorder.publish(
          eviction.subject(),
          eviction.uid(),
          isPod(eviction)
              ? new ActionRecorder.Notice(false, "TaintEvictionFailed", why, "taintwise")
              : new ActionRecorder.Notice(
                  false,
                  "EvictWorkloadFromClusterFailed",
                  "Evict from cluster " + eviction.target().name() + " failed.",
                  "taint-manager"));
    }
  }

  /** After a timeout the eviction may have happened, so only a clear refusal frees its places. */
  private void freePlaces(Decision eviction, ApiReply reply) {
    String holder = Remembered.Spent.holderOf(eviction.key(), eviction.uid());
    boolean refused =
        reply.status() >= 400
            && reply.status() <= 500
            && reply.status() != 404
            && reply.status() != 409;
    if (refused
        && service
            .fleet()
            .read(
                evaluation ->
                    evaluation.memory().all(Remembered.Spent.class).stream()
                        .anyMatch(each -> each.holder().equals(holder)))) {
      postpone(
          eviction,
          attempts.nextAt(eviction.id()),
          "the API server refused it: "
              + reply.json().path("message").asText("status " + reply.status()));
    }
  }

  private void conclude(Decision eviction, ManifestObject workload, ApiReply reply) {
    attempts.restAtLeast(eviction.id(), reply.retryAfter());
    freePlaces(eviction, reply);
    if (reply.status() == 429) {
      recorder.deferred(
          eviction, reply.json().path("message").asText("the API server said: later"));
    } else if (reply.status() != 404 && reply.status() != 409) {
      reply.succeeded();
      attempts.rest(eviction.id(), WATCH_DELAY);
      recorder.done(eviction);
      returning.noteEvicted(
          eviction,
          workload,
          () -> service.fleet().readObjects(objects -> List.copyOf(objects.values())));
      recorder.publish(
          eviction.subject(),
          eviction.uid(),
          new ActionRecorder.Notice(
              true,
              "TaintEviction",
              "Evicted from " + eviction.target() + ": " + eviction.origin().reason(),
              "taintwise"));
    }
  }

  private ManifestObject read(Ref ref, ApiReply reply) {
    return Optional.ofNullable(
            service
                .readers()
                .open()
                .read(ref.toString(), reply.succeeded().body())
                .finish()
                .objects()
                .get(ref))
        .orElseThrow(
            () ->
                new Refusal(
                    Refusal.Cause.UNAVAILABLE, "the API server did not answer with " + ref));
  }

  private static boolean isHeld(Evaluation evaluation, ManifestObject fresh) {
    ManifestObject held = evaluation.objects().get(fresh.ref());
    return held != null && held.uid().equals(fresh.uid()) && held.facts().equals(fresh.facts());
  }

  private static boolean isPod(Decision eviction) {
    return eviction.subject().kind().equals("Pod");
  }

  private ApiReply evictPod(Decision eviction) {
    Ref pod = eviction.subject();
    return server.create(
        new Permission("create", "", "pods/eviction"),
        ApiServer.pathOf(pod) + "/eviction",
        Map.of(
            "apiVersion",
            "policy/v1",
            "kind",
            "Eviction",
            "metadata",
            Map.of("name", pod.name(), "namespace", pod.namespace()),
            "deleteOptions",
            Map.of("preconditions", Map.of("uid", eviction.uid()))));
  }

  /** Karmada's own controller dates the task, and ends it. */
  private ApiReply evictBinding(Decision eviction, JsonNode binding) {
    String cluster = eviction.target().name();
    ArrayNode remaining = JsonNodeFactory.instance.arrayNode();
    ArrayNode tasks = binding.withArray("/spec/gracefulEvictionTasks");
    for (JsonNode assigned : binding.path("spec").path("clusters")) {
      if (!assigned.path("name").asText().equals(cluster)) {
        remaining.add(assigned);
      } else if (tasks
          .valueStream()
          .noneMatch(task -> task.path("fromCluster").asText().equals(cluster))) {
        ObjectNode task =
            tasks
                .addObject()
                .put("fromCluster", cluster)
                .put("purgeMode", requireNonNullElse(eviction.purgeMode(), "Gracefully"))
                .put("reason", "TaintUntolerated")
                .put("producer", "TaintManager");
        if (assigned.path("replicas").asLong() > 0) {
          task.set("replicas", assigned.get("replicas"));
        }
      }
    }
    return server.patch(
        eviction.subject(),
        new ResourceVersion(binding.path("metadata").path("resourceVersion").asText()),
        Map.of(
            "clusters",
            remaining.isEmpty() ? NullNode.getInstance() : remaining,
            "gracefulEvictionTasks",
            tasks));
  }
}
