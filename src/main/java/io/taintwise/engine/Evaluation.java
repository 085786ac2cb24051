package io.taintwise.engine;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.taintwise.fact.FolderPolicy;
import io.taintwise.fact.Occupied;
import io.taintwise.fact.PodDisruptionBudget;
import io.taintwise.fact.Ref;
import io.taintwise.fact.RunOptions;
import io.taintwise.fact.Target;
import io.taintwise.fact.Warning;
import io.taintwise.manifest.Input;
import io.taintwise.manifest.ManifestObject;
import io.taintwise.rulebook.RuleSet;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A set of objects under one rule set, whose decisions are kept current with work in proportion to
 * each change. It is not thread-safe, and is of no more use once {@link #decide} has thrown.
 */
public final class Evaluation implements AutoCloseable {
  /** How one slot's decisions changed. */
  public record Change(List<Decision> before, List<Decision> after) {}

  private final Holdings held;
  private final TaintDecisions taints;
  private final EvictionDecisions evictions;
  private final Map<Slot, List<Decision>> decisions = new HashMap<>();
  private final NavigableMap<Instant, Set<Slot>> reviews = new TreeMap<>();
  private Instant now = Instant.MIN;

  public Evaluation(RuleSet rules, RunOptions options) {
    Memory memory = Memory.empty();
    held = new Holdings(rules);
    taints = new TaintDecisions(held, memory);
    evictions = new EvictionDecisions(held, memory);
    held.session().state(options);
    held.session().state(rules.settings());
    for (ManifestObject policy : rules.policies().objects().values()) {
      put(
          policy.withFacts(
              Stream.concat(policy.facts().stream(), Stream.of(new FolderPolicy(policy.ref())))
                  .toList()));
    }
  }

  /**
   * Evaluates once, and keeps nothing. A policy in the input replaces the folder's of the same
   * name.
   */
  public static Result once(RuleSet rules, Input input, RunOptions options, Instant now) {
    try (Evaluation evaluation = new Evaluation(rules, options)) {
      input.objects().values().forEach(evaluation::put);
      evaluation.decide(now);
      return evaluation.result(input.warnings());
    }
  }

  public RuleSet rules() {
    return held.rules();
  }

  public Instant now() {
    return now;
  }

  /** Every object, those of the policies folder included. */
  public Map<Ref, ManifestObject> objects() {
    return Collections.unmodifiableMap(held.objects());
  }

  public void put(ManifestObject object) {
    replace(object.ref(), held.objects().put(object.ref(), object), object);
  }

  public void remove(Ref ref) {
    replace(ref, held.objects().remove(ref), null);
  }

  private void replace(Ref ref, @Nullable ManifestObject before, @Nullable ManifestObject after) {
    held.session().replace(factsOf(before), factsOf(after));
    ManifestObject either = after != null ? after : before;
    if (either != null && either.fact() instanceof Target) {
      held.outcomes().touch(Slot.of(ref));
    }
    if (either != null && (either.isPolicy() || either.fact() instanceof PodDisruptionBudget)) {
      evictions.invalidate();
    }
    if (before != null && after != null && !before.uid().equals(after.uid())) {
      // The uid is in no fact, so no rule notices that it changed.
      after
          .facts(Occupied.class)
          .forEach(each -> held.outcomes().touch(new Slot(each.target(), ref)));
    }
  }

  private List<Object> factsOf(@Nullable ManifestObject object) {
    return object == null ? List.of() : object.facts();
  }

  /** Brings the decisions up to date with the objects and the time. */
  public List<Change> decide(Instant time) {
    if (!time.equals(now)) {
      held.session().setClock(time);
    }
    now = time;
    held.session().fire();
    Set<Slot> changed = held.outcomes().takeChanged();
    SortedMap<Instant, Set<Slot>> due = reviews.headMap(now, true);
    due.values().forEach(changed::addAll);
    due.clear();
    evictions.allocate(changed, now);
    List<Change> changes = new ArrayList<>();
    for (Slot slot : changed) {
      List<Decision> after =
          slot.workload() == null ? taints.of(slot.target()) : evictions.of(slot, now);
      List<Decision> before = after.isEmpty() ? decisions.remove(slot) : decisions.put(slot, after);
      if (EvictionDecisions.hidesOnceDue(after)) {
        reviews
            .computeIfAbsent(requireNonNull(after.get(0).at()), first -> new HashSet<>())
            .add(slot);
      }
      if (before != null || !after.isEmpty()) {
        changes.add(new Change(requireNonNullElse(before, List.of()), after));
      }
    }
    return changes;
  }

  /** In no order. */
  public Stream<Decision> decisions() {
    return decisions.values().stream().flatMap(List::stream);
  }

  public List<Result.TargetState> targets() {
    return held.session().facts(Target.class).stream()
        .sorted(comparing(Target::ref))
        .map(target -> new Result.TargetState(target, held.standingTaints(target.ref())))
        .toList();
  }

  public List<Warning> warnings(List<Warning> aboutInput) {
    Set<Warning> warnings = new TreeSet<>(aboutInput);
    warnings.addAll(rules().policies().warnings());
    warnings.addAll(held.session().facts(Warning.class));
    held.objects().values().forEach(object -> warnings.addAll(object.warnings()));
    return List.copyOf(warnings);
  }

  public Result result(List<Warning> aboutInput) {
    List<Result.TargetState> targets = targets();
    Placements placements = new Placements(held, targets);
    return new Result(
        now,
        rules().revision(),
        targets,
        decisions().sorted().toList(),
        placements.of(placements.applicants()),
        warnings(aboutInput));
  }

  /** The rules that have fired so far. */
  public Set<String> firedRules() {
    return held.session().fired();
  }

  @Override
  public void close() {
    held.session().close();
  }
}
