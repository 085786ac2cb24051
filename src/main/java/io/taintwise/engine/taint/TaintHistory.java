package io.taintwise.engine.taint;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import io.taintwise.engine.DecisionKey;
import io.taintwise.engine.MemoryMode;
import io.taintwise.engine.Origin;
import io.taintwise.engine.WorkingMemory;
import io.taintwise.engine.memory.Memory;
import io.taintwise.engine.memory.Remembered;
import io.taintwise.engine.memory.Remembered.Edit;
import io.taintwise.engine.memory.Remembered.History;
import io.taintwise.engine.memory.Remembered.Taints;
import io.taintwise.fact.derived.taintpolicy.Spell;
import io.taintwise.fact.derived.taints.AcceptedWish;
import io.taintwise.fact.derived.taints.Tainted;
import io.taintwise.fact.object.GivenTaint;
import io.taintwise.fact.object.LastHeard;
import io.taintwise.fact.object.RememberedSpell;
import io.taintwise.fact.object.RememberedTaint;
import io.taintwise.fact.outcome.TaintWish;
import io.taintwise.fact.policy.RunOptions;
import io.taintwise.fact.value.Ref;
import io.taintwise.fact.value.Taint;
import io.taintwise.fact.value.Times;
import io.taintwise.manifest.ManifestObject;
import io.taintwise.problem.Problem;
import io.taintwise.problem.Refusal;
import io.taintwise.rulebook.RuleInfo;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Keeps each target's taint history in memory, and gives the rules its taints as if every decision
 * had been applied.
 */
public final class TaintHistory {
  /** Starts the fingerprint of an edit that an author's rule made. */
  private static final String AUTHORS = "authors:";

  private final WorkingMemory working;
  private final Memory memory;
  private final Supplier<Instant> clock;
  private MemoryMode mode;
  private final boolean statesLastHeard;
  private final Map<Ref, List<Object>> stated = new HashMap<>();
  private final Map<String, String> ruleDigests = new HashMap<>();

  public TaintHistory(
      WorkingMemory working,
      Memory memory,
      MemoryMode mode,
      RunOptions options,
      Supplier<Instant> clock) {
    this.clock = clock;
    this.working = working;
    this.memory = memory;
    this.mode = mode;
    this.statesLastHeard = options.maxFactAge() != null;
  }

  public void setMode(MemoryMode next) {
    mode = next;
  }

  /** Takes every fact that it has stated out of the session. */
  public void retractAll() {
    stated.values().forEach(facts -> facts.forEach(working.session()::retract));
    stated.clear();
  }

  /** Takes in a target that was sent, changed or deleted. */
  public void reconcile(Ref target) {
    if (working.objects().containsKey(target)) {
      List<GivenTaint> submitted = working.submittedTaints(target);
      remember(
          target,
          histories(target).stream()
              .map(history -> reconciled(history, find(submitted, history.identity())))
              .toList());
    } else {
      memory.remove(Taints.class, target.toString());
      memory.remove(Remembered.LastSent.class, target.toString());
      memory.remove(Remembered.Seen.class, target.toString());
      memory.remove(Remembered.Spells.class, target.toString());
      memory.remove(Remembered.Forgotten.class, target.toString());
    }
    restate(target);
  }

  /**
   * Drops the edits whose rule or policy has changed. Their taints stay only if they are still
   * called for.
   */
  public void reconcileAll() {
    memory.all(Taints.class).forEach(taints -> reconcile(taints.target()));
  }

  /** Whether there was an edit to forget. */
  public boolean forget(Ref target, Taint identity) {
    List<History> histories = new ArrayList<>(histories(target));
    boolean found =
        histories.removeIf(
            each ->
                each.identity().equals(identity)
                    && (each.added() != null || each.removed() != null));
    remember(target, histories);
    restate(target);
    return found;
  }

  /**
   * Records what the rules made of a target. True if that changed its facts, so that the rules must
   * fire again.
   */
  public boolean settle(Ref target) {
    if (!working.objects().containsKey(target)) {
      return false;
    }
    Map<Taint, History> before =
        histories(target).stream().collect(toMap(History::identity, each -> each));
    List<GivenTaint> submitted = working.submittedTaints(target);
    Map<Taint, History> after = new LinkedHashMap<>();
    for (Tainted tainted : working.standingTaints(target)) {
      Taint identity = tainted.taint().identity();
      GivenTaint given = find(submitted, identity);
      if (given != null || mode == MemoryMode.STANDING) {
        after.put(
            identity, standing(tainted, given, before.getOrDefault(identity, blank(identity))));
      }
    }
    for (GivenTaint given : submitted) {
      after.computeIfAbsent(
          given.taint().identity(),
          identity -> gone(given, before.getOrDefault(identity, blank(identity))));
    }
    remember(target, List.copyOf(after.values()));
    List<Spell> spells =
        working.outcomes().of(DecisionKey.of(target), Spell.class).stream()
            .sorted(comparing(Spell::policy).thenComparing(Spell::removes))
            .toList();
    if (spells.isEmpty()) {
      memory.remove(Remembered.Spells.class, target.toString());
    } else {
      memory.put(new Remembered.Spells(target, spells));
    }
    return restate(target);
  }

  /** The error for rules that undo each other's taints once those count as applied. */
  public Refusal taintLoopError(Ref target) {
    String message =
        "the taints of "
            + target
            + " never settle; does a rule remove a taint because it is there, and another add it because it is not?";
    List<Problem> problems =
        working.outcomes().of(DecisionKey.of(target), AcceptedWish.class).stream()
            .filter(each -> !each.wish().given())
            .map(each -> working.rules().rules().get(working.session().ruleBehind(each.wish())))
            .filter(Objects::nonNull)
            .distinct()
            .map(rule -> rule.problem(message))
            .toList();
    return new Refusal(
        Refusal.Cause.RULES, problems.isEmpty() ? List.of(Problem.of(message)) : problems);
  }

  private History reconciled(History history, @Nullable GivenTaint given) {
    Edit added = current(history.added());
    Edit removed = current(history.removed());
    if (given == null) {
      return new History(history.identity(), history.since(), null, added, null);
    }
    Instant timeAdded = given.timeAdded();
    boolean agrees = added != null && added.taint().equals(given.taint());
    // Another timeAdded than last time means that the taint went and came back unseen.
    boolean renewed =
        !agrees
            && timeAdded != null
            && history.stated() != null
            && !timeAdded.equals(history.stated());
    boolean stillRemoved = removed != null && removed.taint().equals(given.taint()) && !renewed;
    Instant since = history.since();
    if (since != null && !stillRemoved) {
      since =
          renewed ? timeAdded : history.stated() == null ? Times.earlier(since, timeAdded) : since;
    }
    return new History(
        history.identity(),
        since,
        timeAdded != null ? timeAdded : history.stated(),
        stillRemoved ? added : null,
        stillRemoved ? removed : null);
  }

  private History standing(Tainted tainted, @Nullable GivenTaint given, History before) {
    Instant statedTime =
        given == null ? null : given.timeAdded() != null ? given.timeAdded() : before.stated();
    if (mode == MemoryMode.LIVE || (given != null && given.taint().equals(tainted.taint()))) {
      return new History(before.identity(), tainted.timeAdded(), statedTime, null, null);
    }
    Edit added =
        before.added() != null && before.added().taint().equals(tainted.taint())
            ? before.added()
            : edit(tainted.taint(), working.adding(tainted.target(), tainted.taint()));
    return new History(
        before.identity(),
        tainted.timeAdded(),
        statedTime,
        added,
        given == null ? null : removal(given, before));
  }

  private History gone(GivenTaint given, History before) {
    Instant statedTime = given.timeAdded() != null ? given.timeAdded() : before.stated();
    return mode == MemoryMode.LIVE
        ? new History(
            before.identity(),
            before.since() != null ? before.since() : statedTime,
            statedTime,
            null,
            null)
        : new History(before.identity(), null, statedTime, null, removal(given, before));
  }

  private @Nullable Edit removal(GivenTaint given, History before) {
    return before.removed() != null
        ? before.removed()
        : edit(given.taint(), working.removing(given.target(), before.identity()));
  }

  private @Nullable Edit edit(Taint taint, @Nullable TaintWish wish) {
    Origin origin = wish == null ? null : working.originOf(wish);
    return origin == null
        ? null
        : new Edit(taint, origin, (isAuthorsWork(origin) ? AUTHORS : "") + fingerprint(origin));
  }

  /** Null if its rule or policy has been edited since. A release may reword its own rules. */
  private @Nullable Edit current(@Nullable Edit edit) {
    if (edit == null || !working.rules().isEnabled(edit.origin().rule())) {
      return null;
    }
    boolean unedited = edit.fingerprint().replace(AUTHORS, "").equals(fingerprint(edit.origin()));
    boolean onlyUpgraded =
        !edit.fingerprint().startsWith(AUTHORS)
            && !isAuthorsWork(edit.origin())
            && edit.fingerprint().endsWith("/" + policyDigest(edit.origin()));
    return unedited || onlyUpgraded ? edit : null;
  }

  private boolean isAuthorsWork(Origin origin) {
    return working.rules().isAuthorsWork(origin.rule());
  }

  private String fingerprint(Origin origin) {
    RuleInfo rule = working.rules().rules().get(origin.rule());
    return (rule == null ? "" : ruleDigests.computeIfAbsent(origin.rule(), first -> rule.digest()))
        + "/"
        + policyDigest(origin);
  }

  private String policyDigest(Origin origin) {
    ManifestObject policy = origin.policy() == null ? null : working.objects().get(origin.policy());
    return policy == null ? "" : policy.specDigest();
  }

  /** Whether the facts differ from those stated last time. */
  boolean restate(Ref target) {
    List<Object> facts = working.objects().containsKey(target) ? factsOf(target) : List.of();
    List<Object> before =
        requireNonNullElse(
            facts.isEmpty() ? stated.remove(target) : stated.put(target, facts), List.of());
    if (before.equals(facts)) {
      return false;
    }
    working.session().replace(before, facts);
    working.outcomes().touch(DecisionKey.of(target));
    return true;
  }

  private List<Object> factsOf(Ref target) {
    List<History> histories = histories(target);
    Set<Taint> removed =
        histories.stream()
            .filter(each -> each.removed() != null)
            .map(History::identity)
            .collect(toSet());
    List<GivenTaint> submitted = working.submittedTaints(target);
    List<Object> facts =
        new ArrayList<>(
            submitted.stream()
                .filter(given -> !removed.contains(given.taint().identity()))
                .toList());
    int position = submitted.size();
    for (History history : histories) {
      if (history.added() != null) {
        facts.add(new GivenTaint(target, history.added().taint(), history.since(), position++));
      }
      if (history.since() != null) {
        facts.add(new RememberedTaint(target, history.identity(), history.since()));
      }
    }
    List<Taint> standing =
        facts.stream()
            .filter(GivenTaint.class::isInstance)
            .map(each -> ((GivenTaint) each).taint().identity())
            .distinct()
            .sorted()
            .toList();
    facts.addAll(
        SeenChanges.note(
            memory, requireNonNull(working.objects().get(target)), standing, clock.get()));
    Remembered.Spells spells = memory.get(Remembered.Spells.class, target.toString());
    if (spells != null) {
      spells.spells().forEach(spell -> facts.add(new RememberedSpell(target, spell)));
    }
    Remembered.LastSent heard =
        statesLastHeard ? memory.get(Remembered.LastSent.class, target.toString()) : null;
    if (heard != null) {
      facts.add(new LastHeard(target, heard.at()));
    }
    return List.copyOf(facts);
  }

  /** None for an object that was deleted and made anew. */
  private List<History> histories(Ref target) {
    Taints taints = memory.get(Taints.class, target.toString());
    String uid = working.uidOf(target);
    return taints == null
            || (!uid.isEmpty() && !taints.uid().isEmpty() && !uid.equals(taints.uid()))
        ? List.of()
        : taints.taints();
  }

  private void remember(Ref target, List<History> histories) {
    if (histories.isEmpty()) {
      memory.remove(Taints.class, target.toString());
    } else {
      memory.put(new Taints(target, working.uidOf(target), histories));
    }
  }

  private static History blank(Taint identity) {
    return new History(identity, null, null, null, null);
  }

  private static @Nullable GivenTaint find(List<GivenTaint> taints, Taint identity) {
    return taints.stream()
        .filter(each -> each.taint().identity().equals(identity))
        .findFirst()
        .orElse(null);
  }
}
