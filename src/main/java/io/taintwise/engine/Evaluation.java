package io.taintwise.engine;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toSet;

import io.taintwise.engine.drools.RuleError;
import io.taintwise.engine.eviction.EvictionDecisions;
import io.taintwise.engine.eviction.RememberedEvictionFacts;
import io.taintwise.engine.memory.Memory;
import io.taintwise.engine.memory.Remembered;
import io.taintwise.engine.placement.BlockedTargets;
import io.taintwise.engine.placement.ReplacementTracker;
import io.taintwise.engine.placement.Scheduler;
import io.taintwise.engine.taint.MissingHistoryWarnings;
import io.taintwise.engine.taint.TaintDecisions;
import io.taintwise.engine.taint.TaintHistory;
import io.taintwise.engine.taint.TaintSpreads;
import io.taintwise.fact.derived.guards.TaintSpread;
import io.taintwise.fact.object.Clock;
import io.taintwise.fact.object.GivenTaint;
import io.taintwise.fact.object.Occupied;
import io.taintwise.fact.object.Target;
import io.taintwise.fact.object.Workload;
import io.taintwise.fact.outcome.Warning;
import io.taintwise.fact.policy.FolderPolicy;
import io.taintwise.fact.policy.ReplacedRule;
import io.taintwise.fact.policy.RunOptions;
import io.taintwise.fact.policy.Settings;
import io.taintwise.fact.value.Ref;
import io.taintwise.fact.value.Taint;
import io.taintwise.fact.value.Toleration;
import io.taintwise.manifest.Input;
import io.taintwise.manifest.ManifestObject;
import io.taintwise.problem.Refusal;
import io.taintwise.rulebook.RuleSet;
import io.taintwise.rulebook.compile.NetworkPart;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A set of objects under one rule set, whose decisions are kept current with work in proportion to
 * each change. It is not thread-safe, and is of no more use once {@link #decide} has thrown.
 */
public final class Evaluation implements AutoCloseable {
  /** How one decision key's decisions changed. */
  public record Change(List<Decision> before, List<Decision> after) {}

  private static final Set<Class<?>> ALWAYS_STATED =
      Set.of(
          RunOptions.class,
          Settings.class,
          Clock.class,
          FolderPolicy.class,
          ReplacedRule.class,
          TaintSpread.class,
          Toleration.class);
  private static final int MOST_ROUNDS = 20;
  private static final int MOST_ERRORS_WARNED_OF = 100;

  private final WorkingMemory working;
  private final RunOptions options;
  private MemoryMode mode;
  private final Memory memory;
  private final TaintHistory taintHistory;
  private final TaintDecisions taints;
  private final EvictionDecisions evictions;
  private final RememberedEvictionFacts notes;
  private final ReplacementTracker promises;
  private final Map<DecisionKey, List<Decision>> decisions = new LinkedHashMap<>();

  private final Set<Ref> unreconciled = new HashSet<>();
  private boolean policiesChanged;
  private boolean closed;
  private Instant now = Instant.MIN;

  public Evaluation(RuleSet rules, RunOptions options) {
    this(rules, options, MemoryMode.ONCE, Memory.empty(), List.of());
  }

  /** Writes to the memory from here on. */
  public Evaluation(
      RuleSet rules,
      RunOptions options,
      MemoryMode mode,
      Memory memory,
      Collection<ManifestObject> objects) {
    this(rules, rules.network().whole(), options, mode, memory, objects);
  }

  private Evaluation(
      RuleSet rules,
      NetworkPart part,
      RunOptions options,
      MemoryMode mode,
      Memory memory,
      Collection<ManifestObject> objects) {
    this.options = options;
    this.mode = mode;
    this.memory = memory;
    working = new WorkingMemory(rules, part);
    taintHistory = new TaintHistory(working, memory, mode, options, () -> now);
    taints = new TaintDecisions(working, memory);
    evictions = new EvictionDecisions(working, memory);
    notes = new RememberedEvictionFacts(working, memory);
    promises = new ReplacementTracker(working, memory);
    working.session().state(options);
    working.session().state(rules.settings());
    rules.replacedRules().forEach(rule -> working.session().state(new ReplacedRule(rule)));
    for (ManifestObject policy : rules.policies().objects().values()) {
      put(
          policy.withFacts(
              Stream.concat(policy.facts().stream(), Stream.of(new FolderPolicy(policy.ref())))
                  .toList()));
    }
    objects.forEach(this::put);
    recall(memory.all());
    policiesChanged = true;
  }

  /**
   * Evaluates once, and keeps nothing. A policy in the input replaces the folder's of the same
   * name.
   */
  public static Result once(RuleSet rules, Input input, RunOptions options, Instant now) {
    Set<Class<?>> kinds = new HashSet<>(ALWAYS_STATED);
    for (Input each : List.of(input, rules.policies())) {
      each.objects()
          .values()
          .forEach(object -> object.facts().forEach(fact -> kinds.add(fact.getClass())));
    }
    // Most inputs need few of the rules. If that guess proves wrong, all of them decide.
    return onceWith(rules, rules.network().partFor(kinds), input, options, now)
        .or(() -> onceWith(rules, rules.network().whole(), input, options, now))
        .orElseThrow();
  }

  private static Optional<Result> onceWith(
      RuleSet rules, NetworkPart part, Input input, RunOptions options, Instant now) {
    try (Evaluation evaluation =
        new Evaluation(
            rules, part, options, MemoryMode.ONCE, Memory.empty(), input.objects().values())) {
      try {
        evaluation.decide(now);
        return Optional.of(evaluation.result(input.warnings()))
            .filter(any -> evaluation.working.session().hadEveryRuleNeeded());
      } catch (Refusal failure) {
        if (evaluation.working.session().hadEveryRuleNeeded()) {
          throw failure;
        }
        return Optional.empty();
      }
    }
  }

  /**
   * From here on, a rule that throws on one object puts only that object's decisions on hold. The
   * rest is still decided.
   */
  public void holdFaults() {
    working.session().holdFaults();
  }

  /**
   * Turns on or off one time limit for all calls of {@link #decide} together, as used while new
   * rules are tried out.
   */
  public void setTrial(boolean trial) {
    working.session().setTrial(trial);
  }

  /** The rules that throw on some objects, in no order. */
  public Collection<RuleError> ruleErrors() {
    return working.session().errors();
  }

  public RuleSet rules() {
    return working.rules();
  }

  public Instant now() {
    return now;
  }

  /** Every object, those of the policies folder included. */
  public Map<Ref, ManifestObject> objects() {
    return Collections.unmodifiableMap(working.objects());
  }

  public void put(ManifestObject object) {
    replace(object.ref(), working.objects().put(object.ref(), object), object);
  }

  public void remove(Ref ref) {
    replace(ref, working.objects().remove(ref), null);
  }

  private void replace(Ref ref, @Nullable ManifestObject before, @Nullable ManifestObject after) {
    working.session().replace(factsOf(before), factsOf(after));
    ManifestObject either = after != null ? after : before;
    if (either == null) {
      return;
    }
    if (either.fact() instanceof Target) {
      working.outcomes().touch(DecisionKey.of(ref));
      unreconciled.add(ref);
    } else if (!(either.fact() instanceof Workload)
        && (before == null || after == null || !before.specDigest().equals(after.specDigest()))) {
      policiesChanged = true;
    }
    if (before != null && after != null && !before.uid().equals(after.uid())) {
      // The uid is in no fact, so no rule notices that it changed.
      after
          .facts(Occupied.class)
          .forEach(each -> working.outcomes().touch(new DecisionKey(each.target(), ref)));
    }
  }

  private List<Object> factsOf(@Nullable ManifestObject object) {
    if (object == null) {
      return List.of();
    }
    // With a memory, a target's taints reach the rules through its taint history.
    List<Object> facts =
        mode == MemoryMode.ONCE || !(object.fact() instanceof Target)
            ? object.facts()
            : object.facts().stream().filter(fact -> !(fact instanceof GivenTaint)).toList();
    List<Warning> odd = rules().readings().malformedValueWarnings(object.fact());
    return odd.isEmpty() ? facts : Stream.concat(facts.stream(), odd.stream()).toList();
  }

  /** States a warning that no rule and no object is behind. */
  public void warn(Warning warning) {
    working.session().state(warning);
  }

  /**
   * Records that a client sent this target at this time, which {@code --max-fact-age} counts from.
   */
  public void markSent(Ref target, Instant time) {
    memory.put(new Remembered.LastSent(target, time));
    unreconciled.add(target);
  }

  /** Forgets that a rule added or removed this taint. False if none did. */
  public boolean forget(Ref target, Taint taint) {
    return taintHistory.forget(target, taint.identity());
  }

  /**
   * Records that the eviction was carried out at this time, so its slots under the eviction caps
   * count from then. Returns whether it has any. It evicts nothing itself.
   */
  public boolean carryOut(Decision eviction, Instant time) {
    return evictions.renewCapSlots(new DecisionKey(eviction.target(), eviction.workload()), time);
  }

  /** Brings the evaluation in line with these memory entries, which were changed from outside. */
  public void recall(Collection<Remembered> entries) {
    for (Remembered entry : entries) {
      if (entry instanceof Remembered.AboutTarget about) {
        unreconciled.add(about.target());
        working.outcomes().touch(DecisionKey.of(about.target()));
      } else if (entry instanceof Remembered.Decided decided) {
        working.outcomes().touch(new DecisionKey(decided.target(), decided.workload()));
      } else if (entry instanceof Remembered.AboutEviction note) {
        notes.recall(note);
      } else {
        evictions.invalidate();
      }
    }
  }

  /**
   * Runs the reader while the rules see these facts too. Outside this class, only a simulation may
   * do this.
   */
  public <T> T supposing(Collection<?> facts, Supplier<T> reader) {
    return working.session().supposing(facts, reader);
  }

  /** Only a simulation may use it, since it states facts in the session. */
  public Scheduler scheduler() {
    return working.scheduler();
  }

  public RunOptions options() {
    return options;
  }

  public MemoryMode mode() {
    return mode;
  }

  /** Changes what is remembered, from the next decision on. */
  public void setMemoryMode(MemoryMode next) {
    MemoryMode before = mode;
    if (next == before) {
      return;
    }
    mode = next;
    taintHistory.setMode(next);
    for (Target target : working.session().facts(Target.class)) {
      // Each taint is stated in the new way before it is retracted in the old, so that nothing
      // follows from it anew.
      List<GivenTaint> given = working.submittedTaints(target.ref());
      if (next == MemoryMode.ONCE) {
        given.forEach(working.session()::state);
      } else {
        taintHistory.reconcile(target.ref());
      }
      if (before == MemoryMode.ONCE) {
        given.forEach(working.session()::retract);
      }
      working.outcomes().touch(DecisionKey.of(target.ref()));
    }
    if (next == MemoryMode.ONCE) {
      taintHistory.retractAll();
    }
  }

  /**
   * Fires the rules, and again for as long as what is remembered of their outcome changes their
   * input.
   */
  private void settle() {
    if (policiesChanged) {
      evictions.invalidate();
    }
    if (mode != MemoryMode.ONCE) {
      unreconciled.forEach(taintHistory::reconcile);
      if (policiesChanged) {
        taintHistory.reconcileAll();
      }
    }
    unreconciled.clear();
    policiesChanged = false;
    for (int round = 1; ; round++) {
      working.session().fire();
      List<Ref> unsettled =
          mode == MemoryMode.ONCE
              ? List.of()
              : working.outcomes().takeChangedTargets().stream()
                  .filter(taintHistory::settle)
                  .toList();
      if (unsettled.isEmpty()) {
        return;
      }
      if (round == MOST_ROUNDS) {
        throw taintHistory.taintLoopError(unsettled.get(0));
      }
    }
  }

  /** Brings the decisions up to date with the objects and the time. */
  public List<Change> decide(Instant time) {
    if (!time.equals(now)) {
      working.session().setClock(time);
    }
    if (time.isBefore(now)) {
      evictions.rewind();
    }
    now = time;
    settle();
    working.destinations().update(promises.review(now));
    Set<DecisionKey> changed = working.outcomes().takeChanged();
    notes.dropWithdrawn();
    evictions.allocate(changed, now);
    List<Change> changes = new ArrayList<>();
    for (DecisionKey key : changed) {
      List<Decision> after =
          key.workload() == null ? taints.of(key.target()) : evictions.of(key, now);
      List<Decision> before = after.isEmpty() ? decisions.remove(key) : decisions.put(key, after);

      if (before != null || !after.isEmpty()) {
        changes.add(new Change(requireNonNullElse(before, List.of()), after));
      }
    }
    return changes;
  }

  /**
   * Keeps room for the replacements of the evictions that are due. A simulation has no use for
   * this, since it lands each replacement at once.
   */
  public void reserveReplacementCapacity() {
    promises.make(decisions(), now);
  }

  /** In no order. */
  public Stream<Decision> decisions() {
    return decisions.values().stream().flatMap(List::stream);
  }

  public List<Result.TargetState> targets() {
    return working.scheduler().targets();
  }

  public List<Warning> warnings(List<Warning> aboutInput) {
    Set<Warning> warnings = new TreeSet<>(aboutInput);
    warnings.addAll(working.session().facts(Warning.class));
    warnings.addAll(working.destinations().caveats());
    if (mode == MemoryMode.ONCE) {
      warnings.addAll(MissingHistoryWarnings.warnings(this));
    }
    warnings.addAll(warningsOf(ruleErrors().stream()));
    working.objects().values().forEach(object -> warnings.addAll(object.warnings()));
    return List.copyOf(warnings);
  }

  public Result result(List<Warning> aboutInput) {
    List<Result.TargetState> targets = targets();
    BlockedTargets placements = new BlockedTargets(working, targets);
    return new Result(
        now,
        rules().revision(),
        targets,
        decisions().sorted().toList(),
        placements.of(placements.applicants()),
        supposing(TaintSpreads.in(this), () -> warnings(aboutInput)));
  }

  /** What the rules warn of about these objects. */
  public List<Warning> warningsAbout(Set<Ref> refs) {
    List<Warning> all = working.session().facts(Warning.class);
    Set<String> names =
        all.isEmpty() ? Set.of() : refs.stream().map(Ref::toString).collect(toSet());
    return Stream.concat(
            all.stream().filter(warning -> names.contains(warning.object())),
            warningsOf(
                ruleErrors().stream()
                    .filter(error -> error.about().stream().anyMatch(refs::contains)))
                .stream())
        .toList();
  }

  private static List<Warning> warningsOf(Stream<RuleError> errors) {
    return errors.map(RuleError::warning).distinct().sorted().limit(MOST_ERRORS_WARNED_OF).toList();
  }

  /** Whether the target, as it was submitted, has this taint. */
  public boolean carries(Ref target, Taint taint) {
    return working.submittedTaints(target).stream().anyMatch(given -> given.taint().equals(taint));
  }

  public FactReader facts() {
    return new FactReader(working);
  }

  /** A target's decisions about its taints, or a workload's on that target. */
  public List<Decision> decisionsIn(DecisionKey key) {
    return decisions.getOrDefault(key, List.of());
  }

  public Memory memory() {
    return memory;
  }

  public Snapshot snapshot() {
    Set<Ref> folder = rules().policies().objects().keySet();
    return new Snapshot(
        working.objects().values().stream()
            .filter(
                object ->
                    !folder.contains(object.ref()) || object.facts(FolderPolicy.class).isEmpty())
            .toList(),
        memory.all(),
        options,
        mode,
        now,
        working.session().holdsFaults());
  }

  /** Once closed, it still takes and gives objects, but decides nothing. */
  public boolean isClosed() {
    return closed;
  }

  /** A new evaluation of the same objects, which takes over the memory. */
  public Evaluation reopened(RuleSet rules) {
    Evaluation next = new Evaluation(rules, options, mode, memory, snapshot().objects());
    if (working.session().holdsFaults()) {
      next.holdFaults();
    }
    return next;
  }

  /** The rules that have fired so far. */
  public Set<String> firedRules() {
    return working.session().fired();
  }

  @Override
  public void close() {
    closed = true;
    working.session().close();
    // A failed evaluation may have filled the heap, and its successor needs the room.
    decisions.clear();

    working.outcomes().clear();
  }
}
