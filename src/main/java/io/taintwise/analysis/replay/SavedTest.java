package io.taintwise.analysis.replay;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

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
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.apache.commons.lang3.ObjectUtils;

/** Writes an {@link Excerpt} in the format of a rule test, expecting what the rules make of it. */
final class SavedTest implements Playback.Observer {
  private record Step(
      Instant at, List<Object> apply, List<String> delete, Map<String, Object> expect) {
    Map<String, Object> written() {
      Map<String, Object> step = new LinkedHashMap<>(Map.of("at", at.toString()));
      step.putAll(new TreeMap<>(Map.of("apply", apply, "delete", delete, "expect", expect)));
      step.values().removeIf(ObjectUtils::isEmpty);
      return step;
    }
  }

  private final Map<Instant, Step> steps = new TreeMap<>();
  private final Set<Ref> policiesUsed = new HashSet<>();
  private Map<String, List<Object>> expected = Map.of();

  static Map<String, Object> of(Excerpt excerpt, RuleSet rules, Ref subject) {
    SavedTest test = new SavedTest();
    Playback.run(excerpt, revision -> rules, test, ProgressListener.UNHEARD).close();
    List<Object> given = new ArrayList<>(test.policies(rules));
    Map<Instant, Map<Ref, Excerpt.Entry>> commits = new TreeMap<>();
    for (Excerpt.Entry entry : excerpt.entries()) {
      commits.computeIfAbsent(entry.at(), first -> new TreeMap<>()).put(entry.ref(), entry);
    }
    Map<Ref, Object> held = new HashMap<>();
    for (Excerpt.Entry entry :
        commits.values().stream().flatMap(it -> it.values().stream()).toList()) {
      Ref ref = entry.ref();
      String json = entry.json();
      Object object = json == null ? null : Documents.pruned(json, shapeOf(ref, rules)).plain();
      if (object == null && held.remove(ref) != null) {
        test.stepAt(entry.at()).delete.add(ref.toString());
      } else if (object != null && !object.equals(held.put(ref, object))) {
        (entry.at().equals(excerpt.since()) ? given : test.stepAt(entry.at()).apply).add(object);
      }
    }
    Duration cycle =
        requireNonNullElse(
            excerpt.options().descheduleInterval(), RunOptions.USUAL_DESCHEDULE_INTERVAL);
    Map<String, Object> options =
        Map.of("partial", excerpt.options().partial(), "descheduleInterval", Times.written(cycle));
    Map<String, Object> written = new LinkedHashMap<>();
    written.put("name", subject + " from " + excerpt.since() + " to " + excerpt.until());
    written.put("start", excerpt.since().toString());
    written.put("options", new TreeMap<>(options));
    written.put("given", given);
    written.put("steps", test.steps.values().stream().map(Step::written).toList());
    return written;
  }

  private Step stepAt(Instant time) {
    return steps.computeIfAbsent(
        time, at -> new Step(at, new ArrayList<>(), new ArrayList<>(), new TreeMap<>()));
  }

  private static WantedFields shapeOf(Ref ref, RuleSet rules) {
    Kind kind = Kinds.of(ref);
    return kind == null ? WantedFields.WHOLE : rules.paths().shapeOf(kind);
  }

  @Override
  public void decided(Simulation fleet, List<Evaluation.Change> changes, boolean anew) {
    Map<String, List<Object>> expect = new HashMap<>(Map.of("evicted", new ArrayList<>()));
    for (Decision each : fleet.state().decisions().sorted().toList()) {
      Optional.ofNullable(each.origin().policy()).ifPresent(policiesUsed::add);
      expect
          .computeIfAbsent(listOf(each, fleet.now()), first -> new ArrayList<>())
          .add(written(each));
    }
    if (!expect.equals(expected)) {
      Map<String, Object> step = stepAt(fleet.now()).expect;
      step.clear();
      step.putAll(expect);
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
    Map<String, String> fields = new TreeMap<>();
    fields.put("target", decision.target().toString());
    fields.put("rule", decision.origin().rule());
    Object subject = requireNonNullElse(decision.workload(), decision.taint());
    fields.put(decision.workload() != null ? "workload" : "taint", subject.toString());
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
                  Object fact = object.fact();
                  boolean proposes =
                      fact instanceof ConditionPolicy || fact instanceof DeschedulerPolicy;
                  if (!proposes || policiesUsed.contains(object.ref())) {
                    policies.add(value.plain());
                  }
                });
    rules.sources().policies().forEach(it -> reader.read(it.shown(), it.text().getBytes(UTF_8)));
    return policies;
  }
}
