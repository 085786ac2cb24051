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
import io.taintwise.fact.value.Ref;
import io.taintwise.kube.ApiReply;
import io.taintwise.kube.ApiServer;
import io.taintwise.kube.Permission;
import io.taintwise.manifest.ManifestObject;
import io.taintwise.manifest.ManifestReader;
import io.taintwise.problem.Refusal;
import io.taintwise.service.Service;
import java.time.Duration;
import java.time.InstantSource;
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
  private final Backoff<String> attempts;

  EvictionWriter(
      ApiServer server,
      Service service,
      PendingActions agenda,
      ActionRecorder recorder,
      InstantSource clock) {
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
    attempts.keepOnly(due.keySet());
    // Those not yet tried go first, so that the ones that a budget refuses cannot use up the rate.
    Optional<Decision> next =
        due.entrySet().stream()
            .filter(each -> attempts.allows(each.getKey()))
            .min(comparing(each -> attempts.nextAt(each.getKey())))
            .map(Map.Entry::getValue);
    next.ifPresent(eviction -> attempt(eviction, mayWrite));
    return next.isPresent();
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
      if (confirmed.isPresent() && mayWrite.getAsBoolean()) {
        conclude(
            confirmed.get(),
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

  private void conclude(Decision eviction, ApiReply reply) {
    if (reply.status() == 429) {
      recorder.deferred(
          eviction, reply.json().path("message").asText("the API server said: later"));
    } else if (reply.status() != 404 && reply.status() != 409) {
      reply.succeeded();
      attempts.rest(eviction.id(), WATCH_DELAY);
      recorder.done(eviction);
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
            new ManifestReader(service.shared())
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
        binding.path("metadata").path("resourceVersion").asText(),
        Map.of(
            "clusters",
            remaining.isEmpty() ? NullNode.getInstance() : remaining,
            "gracefulEvictionTasks",
            tasks));
  }
}
