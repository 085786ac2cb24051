package io.taintwise.engine;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toSet;

import io.taintwise.fact.FolderPolicy;
import io.taintwise.fact.GivenTaint;
import io.taintwise.fact.Occupied;
import io.taintwise.fact.Ref;
import io.taintwise.fact.RunOptions;
import io.taintwise.fact.Taint;
import io.taintwise.fact.Target;
import io.taintwise.fact.Warning;
import io.taintwise.fact.Workload;
import io.taintwise.manifest.Input;
import io.taintwise.manifest.ManifestObject;
import io.taintwise.rulebook.RuleSet;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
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

  private static final int MOST_ROUNDS = 20;

  private final Holdings held;
  private final RunOptions options;
  private final Mode mode;
  private final Memory memory;
  private final Recollection recollection;
  private final TaintDecisions taints;
  private final EvictionDecisions evictions;
  private final Map<Slot, List<Decision>> decisions = new HashMap<>();
  private final Set<Ref> unreconciled = new HashSet<>();
  private boolean policiesChanged;
  private Instant now = Instant.MIN;

  public Evaluation(RuleSet rules, RunOptions options) {
    this(rules, options, Mode.ONCE, Memory.empty(), List.of());
  }

  /** Writes to the memory from here on. */
  public Evaluation(
      RuleSet rules,
      RunOptions options,
      Mode mode,
      Memory memory,
      Collection<ManifestObject> objects) {
    this.options = options;
    this.mode = mode;
    this.memory = memory;
    held = new Holdings(rules);
    recollection = new Recollection(held, memory, mode, options);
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
    objects.forEach(this::put);
    recallAll();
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
    if (either == null) {
      return;
    }
    if (either.fact() instanceof Target) {
      held.outcomes().touch(Slot.of(ref));
      unreconciled.add(ref);
    } else if (!(either.fact() instanceof Workload)
        && (before == null || after == null || !before.specDigest().equals(after.specDigest()))) {
      policiesChanged = true;
    }
    if (before != null && after != null && !before.uid().equals(after.uid())) {
      // The uid is in no fact, so no rule notices that it changed.
      after
          .facts(Occupied.class)
          .forEach(each -> held.outcomes().touch(new Slot(each.target(), ref)));
    }
  }

  private List<Object> factsOf(@Nullable ManifestObject object) {
    if (object == null) {
      return List.of();
    }
    // With a memory, a target's taints reach the rules through the recollection.
    return mode == Mode.ONCE || !(object.fact() instanceof Target)
        ? object.facts()
        : object.facts().stream().filter(fact -> !(fact instanceof GivenTaint)).toList();
  }

  /** Notes that a target was sent just now. */
  public void heard(Ref target, Instant time) {
    memory.put(new Remembered.Heard(target, time));
    unreconciled.add(target);
  }

  /** Forgets that a rule added or removed this taint. False if none did. */
  public boolean forget(Ref target, Taint taint) {
    return recollection.forget(target, taint.identity());
  }

  /** Makes an eviction's places under the caps count from this time. Returns whether it has any. */
  public boolean carryOut(Decision eviction, Instant time) {
    return evictions.renew(new Slot(eviction.target(), eviction.workload()), time);
  }

  /** Takes over another evaluation's memory, so that this one can take its place. */
  public void adopt(Memory other) {
    memory.become(other);
    recallAll();
  }

  private void recallAll() {
    held.session().facts(Target.class).forEach(target -> unreconciled.add(target.ref()));
    memory
        .all(Remembered.Decided.class)
        .forEach(each -> held.outcomes().touch(new Slot(each.target(), each.workload())));
    decisions.keySet().forEach(held.outcomes()::touch);
    policiesChanged = true;
  }

  /**
   * Fires the rules, and again for as long as what is remembered of their outcome changes their
   * input.
   */
  private void settle() {
    if (policiesChanged) {
      evictions.invalidate();
    }
    if (mode != Mode.ONCE) {
      unreconciled.forEach(recollection::reconcile);
      if (policiesChanged) {
        recollection.reconcileAll();
      }
    }
    unreconciled.clear();
    policiesChanged = false;
    for (int round = 1; ; round++) {
      held.session().fire();
      List<Ref> unsettled =
          mode == Mode.ONCE
              ? List.of()
              : held.outcomes().takeChangedTargets().stream().filter(recollection::settle).toList();
      if (unsettled.isEmpty()) {
        return;
      }
      if (round == MOST_ROUNDS) {
        throw RuleFailures.unsettled(unsettled.get(0), held);
      }
    }
  }

  /** Brings the decisions up to date with the objects and the time. */
  public List<Change> decide(Instant time) {
    if (!time.equals(now)) {
      held.session().setClock(time);
    }
    now = time;
    settle();
    Set<Slot> changed = held.outcomes().takeChanged();
    evictions.allocate(changed, now);
    List<Change> changes = new ArrayList<>();
    for (Slot slot : changed) {
      List<Decision> after =
          slot.workload() == null ? taints.of(slot.target()) : evictions.of(slot, now);
      List<Decision> before = after.isEmpty() ? decisions.remove(slot) : decisions.put(slot, after);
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

  /** What the rules warn of about these objects. */
  public List<Warning> warningsAbout(Set<Ref> refs) {
    List<Warning> all = held.session().facts(Warning.class);
    Set<String> names =
        all.isEmpty() ? Set.of() : refs.stream().map(Ref::toString).collect(toSet());
    return all.stream().filter(warning -> names.contains(warning.object())).toList();
  }

  /** Whether the target, as it was submitted, has this taint. */
  public boolean carries(Ref target, Taint taint) {
    return held.submittedTaints(target).stream().anyMatch(given -> given.taint().equals(taint));
  }

  public Inquiry inquiry() {
    return new Inquiry(held);
  }

  /** A target's decisions about its taints, or a workload's on that target. */
  public List<Decision> decisionsIn(Slot slot) {
    return decisions.getOrDefault(slot, List.of());
  }

  public Memory memory() {
    return memory;
  }

  public Snapshot snapshot() {
    Set<Ref> folder = rules().policies().objects().keySet();
    return new Snapshot(
        held.objects().values().stream()
            .filter(
                object ->
                    !folder.contains(object.ref()) || object.facts(FolderPolicy.class).isEmpty())
            .toList(),
        memory.all(),
        options,
        mode,
        now);
  }

  /** The rules that have fired so far. */
  public Set<String> firedRules() {
    return held.session().fired();
  }

  @Override
  public void close() {
    held.session().close();
    // A failed evaluation may have filled the heap, and its successor needs the room.
    decisions.clear();
    held.outcomes().clear();
  }
}
