package io.taintwise.http.operations;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toMap;

import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.MultiGauge;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.Timer;
import io.taintwise.analysis.replay.Replay;
import io.taintwise.fact.value.Ref;
import io.taintwise.http.RunningService;
import io.taintwise.kube.LiveLink;
import io.taintwise.problem.Problem;
import io.taintwise.problem.Refusal;
import io.taintwise.service.Service;
import io.taintwise.service.alerts.AlertWriter;
import io.taintwise.service.notify.Notifier;
import io.taintwise.service.reload.Reloader;
import io.taintwise.service.shadow.Shadow;
import io.taintwise.service.state.Fleet;
import io.vertx.ext.web.Router;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/**
 * The Prometheus metrics. Counts are taken when they are scraped, so they cost nothing in between.
 */
@Singleton
public final class Metrics {
  private final MeterRegistry registry;
  private final Map<String, MultiGauge> gauges = new HashMap<>();

  private final RunningService running;

  Metrics(MeterRegistry registry, RunningService running) {
    this.running = running;
    this.registry = registry;
  }

  void register(@Observes Router router) {
    CompletableFuture<Void> unused = running.opening().thenAccept(this::attach);
    router
        .get("/q/metrics")
        .order(0)
        .blockingHandler(
            context -> {
              running.ifOpen().ifPresent(this::refresh);
              context.next();
            });
  }

  private void attach(Service service) {
    Timer evaluations =
        Timer.builder("taintwise.evaluation")
            .description("Time to bring the decisions up to date")
            .register(registry);
    service.fleet().reportTimingsTo(nanos -> evaluations.record(nanos, TimeUnit.NANOSECONDS));
    FunctionCounter.builder("taintwise.reloads", service.reloader(), Reloader::accepted)
        .tag("result", "accepted")
        .register(registry);
    FunctionCounter.builder("taintwise.reloads", service.reloader(), Reloader::rejected)
        .tag("result", "rejected")
        .register(registry);
    FunctionCounter.builder("taintwise.alerts.ignored", service.alerts(), AlertWriter::ignored)
        .register(registry);
    service
        .notifier()
        .ifPresent(
            notifier -> {
              FunctionCounter.builder("taintwise.notify.sent", notifier, Notifier::sent)
                  .register(registry);
              FunctionCounter.builder("taintwise.notify.lost", notifier, Notifier::lost)
                  .register(registry);
            });
  }

  private void refresh(LiveLink live) {
    set("facts.stale", Map.of(Tags.empty(), live.doubt().isEmpty() ? 0L : 1L));
    set("set.aside", Map.of(Tags.empty(), (long) live.setAside().size()));
    live.enforcer()
        .ifPresent(
            enforcer -> {
              set("lease.failing", Map.of(Tags.empty(), enforcer.obstacle().isEmpty() ? 0L : 1L));
              set("disagreeing", Map.of(Tags.empty(), enforcer.disagreement().isEmpty() ? 0L : 1L));
              set("leading", Map.of(Tags.empty(), enforcer.isLeading() ? 1L : 0L));
              // Registering a counter again changes nothing.
              enforcer
                  .counts()
                  .keySet()
                  .forEach(
                      tally ->
                          FunctionCounter.builder(
                                  "taintwise.actions",
                                  enforcer,
                                  each -> each.counts().getOrDefault(tally, 0L))
                              .tag("action", tally.action().toString())
                              .tag("result", tally.result())
                              .register(registry));
            });
  }

  private void refresh(Shadow shadow) {
    Map<Replay.Change, Long> counts = shadow.counts();
    set(
        "shadow.differences",
        Stream.of(Replay.Change.values())
            .collect(
                toMap(
                    each -> Tags.of("change", each.toString()),
                    each -> counts.getOrDefault(each, 0L))));
    set("shadow.failing", Map.of(Tags.empty(), shadow.errors().isEmpty() ? 0L : 1L));
  }

  private void refresh(Notifier notifier) {
    set("notify.failing", Map.of(Tags.empty(), notifier.isFailing() ? 1L : 0L));
    set("notify.backlog", Map.of(Tags.empty(), notifier.backlog()));
  }

  private synchronized void refresh(Service service) {
    running.live().ifPresent(this::refresh);
    service.shadow().ifPresent(this::refresh);
    service.notifier().ifPresent(this::refresh);
    set("history.bytes", Map.of(Tags.empty(), service.fleet().store().history().bytes()));
    Fleet fleet = service.fleet();
    List<Problem> errors = service.reloader().errors();
    set(
        "facts",
        fleet
            .readObjects(
                objects -> objects.keySet().stream().collect(groupingBy(Ref::kind, counting())))
            .entrySet()
            .stream()
            .collect(toMap(each -> Tags.of("kind", each.getKey()), Map.Entry::getValue)));
    set("rules.revision", Map.of(Tags.of("revision", fleet.rules().revision()), 1L));
    set("reload.failing", Map.of(Tags.empty(), errors.isEmpty() ? 0L : 1L));
    set(
        "reload.error",
        errors.stream()
            // The lines of a gate's plan have no file.
            .filter(each -> each.equals(errors.get(0)) || !each.source().isEmpty())
            .limit(10)
            .collect(
                groupingBy(
                    each ->
                        Tags.of(
                            "file",
                            each.source(),
                            "line",
                            String.valueOf(each.line()),
                            "cause",
                            each.message()),
                    counting())));
    try {
      set(
          "decisions",
          fleet.read(
              evaluation ->
                  evaluation
                      .decisions()
                      .collect(
                          groupingBy(
                              each ->
                                  Tags.of(
                                      "action",
                                      each.action().toString(),
                                      "rule",
                                      each.origin().rule()),
                              counting()))));
      set(
          "evictions.due",
          Map.of(
              Tags.empty(),
              fleet.read(
                  evaluation ->
                      evaluation
                          .decisions()
                          .filter(each -> each.isDue(evaluation.now()))
                          .count())));
    } catch (Refusal failing) {
      set("decisions", Map.of());
      set("evictions.due", Map.of(Tags.empty(), 0L));
    }
    set("rules.failing", Map.of(Tags.empty(), fleet.trouble().failure() == null ? 0L : 1L));
    set(
        "rule.errors",
        fleet.trouble().errors().stream()
            .map(each -> Map.entry(each.rule().name(), each.about()))
            .distinct()
            .collect(groupingBy(each -> Tags.of("rule", each.getKey()), counting())));
    set("store.lost.writes", Map.of(Tags.empty(), fleet.hasLostWrites() ? 1L : 0L));
    set("store.failing", Map.of(Tags.empty(), fleet.store().trouble().isEmpty() ? 0L : 1L));
  }

  private void set(String name, Map<Tags, Long> values) {
    List<MultiGauge.Row<?>> rows = new ArrayList<>();
    values.forEach((tags, value) -> rows.add(MultiGauge.Row.of(tags, value)));
    gauges
        .computeIfAbsent(name, first -> MultiGauge.builder("taintwise." + name).register(registry))
        .register(rows, true);
  }
}
