package io.taintwise.analysis.replay;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import io.taintwise.analysis.ProgressListener;
import io.taintwise.engine.Decision;
import io.taintwise.engine.Evaluation;
import io.taintwise.fact.policy.ConditionPolicy;
import io.taintwise.fact.policy.DeschedulerPolicy;
import io.taintwise.fact.policy.RunOptions;
import io.taintwise.fact.value.Ref;
import io.taintwise.fact.value.Times;
import io.taintwise.manifest.ManifestReader;
import io.taintwise.manifest.kinds.Kind;
import io.taintwise.manifest.kinds.Kinds;
import io.taintwise.manifest.syntax.Documents;
import io.taintwise.manifest.syntax.WantedFields;
import io.taintwise.rulebook.RuleSet;
import io.taintwise.simulation.Simulation;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Writes an {@link Excerpt} in the format of a rule test, expecting what the rules make of it. */
final class SavedTest implements Playback.Observer {
  private final NavigableMap<Instant, Map<String, Object>> steps = new TreeMap<>();
  private final Set<Ref> policiesUsed = new HashSet<>();
  private Map<String, Object> expected = Map.of();

  static Map<String, Object> of(Excerpt excerpt, RuleSet rules, Ref subject) {
    SavedTest test = new SavedTest();
    Playback.run(excerpt, revision -> rules, test, ProgressListener.UNHEARD).close();
    List<Object> given = new ArrayList<>(test.policies(rules));
    Map<Ref, Object> held = new HashMap<>();
    Map<Instant, Map<Ref, Optional<Object>>> changes = new TreeMap<>();
    excerpt
        .entries()
        .forEach(
            entry ->
                changes
                    .computeIfAbsent(entry.at(), first -> new TreeMap<>())
                    .put(
                        entry.ref(),
                        Optional.ofNullable(entry.json())
                            .map(
                                json ->
                                    Documents.pruned(json, shapeOf(entry.ref(), rules)).plain())));
    changes.forEach(
        (time, objects) -> {
          List<Object> applied = new ArrayList<>();
          List<String> deleted = new ArrayList<>();
          objects.forEach(
              (ref, object) -> {
                if (object.isEmpty() && held.remove(ref) != null) {
                  deleted.add(ref.toString());
                } else if (object.isPresent()
                    && !object.get().equals(held.put(ref, object.get()))) {
                  (time.equals(excerpt.since()) ? given : applied).add(object.get());
                }
              });
          Map.of("apply", applied, "delete", deleted)
              .forEach(
                  (key, list) -> {
                    if (!list.isEmpty()) {
                      test.steps.computeIfAbsent(time, first -> new TreeMap<>()).put(key, list);
                    }
                  });
        });
    Map<String, Object> written = new LinkedHashMap<>();
    written.put("name", subject + " from " + excerpt.since() + " to " + excerpt.until());
    written.put("start", excerpt.since().toString());
    written.put(
        "options",
        new TreeMap<>(
            Map.of(
                "partial",
                excerpt.options().partial(),
                "descheduleInterval",
                Times.written(
                    requireNonNullElse(
                        excerpt.options().descheduleInterval(),
                        RunOptions.USUAL_DESCHEDULE_INTERVAL)))));
    written.put("given", given);
    written.put(
        "steps",
        test.steps.entrySet().stream().map(each -> step(each.getKey(), each.getValue())).toList());
    return written;
  }

  private static Map<String, Object> step(Instant time, Map<String, Object> parts) {
    Map<String, Object> step = new LinkedHashMap<>(Map.of("at", time.toString()));
    step.putAll(parts);
    return step;
  }

  private static WantedFields shapeOf(Ref ref, RuleSet rules) {
    Kind kind = Kinds.of(ref);
    return kind == null ? WantedFields.WHOLE : rules.paths().shapeOf(kind);
  }

  @Override
  public void decided(Simulation fleet, List<Evaluation.Change> changes, boolean anew) {
    Map<String, Object> expect = new TreeMap<>(Map.of("evicted", List.of()));
    List<Decision> decisions = fleet.state().decisions().sorted().toList();
    decisions.forEach(
        each -> Optional.ofNullable(each.origin().policy()).ifPresent(policiesUsed::add));
    expect.putAll(
        decisions.stream()
            .collect(
                groupingBy(
                    each -> listOf(each, fleet.now()),
                    Collectors.mapping(SavedTest::written, toList()))));
    if (!expect.equals(expected)) {
      steps.computeIfAbsent(fleet.now(), first -> new TreeMap<>()).put("expect", expect);
    }
    expected = expect;
  }

  private static String listOf(Decision decision, Instant now) {
    return switch (decision.action()) {
      case EVICT -> decision.isDue(now) ? "evicted" : "coming";
      case HOLD -> "held";
      case KEEP -> "kept";
      case ADD_TAINT -> "added";
      case REMOVE_TAINT -> "removed";
    };
  }

  private static Map<String, String> written(Decision decision) {
    Map<String, String> fields =
        new TreeMap<>(
            Map.of("target", decision.target().toString(), "rule", decision.origin().rule()));
    fields.put(
        decision.workload() != null ? "workload" : "taint",
        String.valueOf(requireNonNullElse(decision.workload(), decision.taint())));
    return fields;
  }

  /**
   * No policy of a folder applies in a test, so it gets them. Those that only propose are left out
   * unless a decision names them.
   */
  private List<Object> policies(RuleSet rules) {
    List<Object> policies = new ArrayList<>();
    ManifestReader reader =
        new ManifestReader()
            .allowingSettings()
            .keepingWhole(
                (object, value) -> {
                  if (policiesUsed.contains(object.ref())
                      || !(object.fact() instanceof ConditionPolicy
                          || object.fact() instanceof DeschedulerPolicy)) {
                    policies.add(value.plain());
                  }
                });
    rules
        .sources()
        .policies()
        .forEach(file -> reader.read(file.shown(), file.text().getBytes(UTF_8)));
    return policies;
  }
}
