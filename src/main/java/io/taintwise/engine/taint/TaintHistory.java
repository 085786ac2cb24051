package io.taintwise.engine.taint;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toMap;

import io.taintwise.engine.DecisionKey;
import io.taintwise.engine.MemoryMode;
import io.taintwise.engine.Origin;
import io.taintwise.engine.WorkingMemory;
import io.taintwise.engine.drools.RuleSession;
import io.taintwise.engine.memory.Memory;
import io.taintwise.engine.memory.Remembered.Edit;
import io.taintwise.engine.memory.Remembered.Forgotten;
import io.taintwise.engine.memory.Remembered.History;
import io.taintwise.engine.memory.Remembered.LastSent;
import io.taintwise.engine.memory.Remembered.Seen;
import io.taintwise.engine.memory.Remembered.Spells;
import io.taintwise.engine.memory.Remembered.Taints;
import io.taintwise.fact.derived.taintpolicy.Spell;
import io.taintwise.fact.derived.taints.AcceptedWish;
import io.taintwise.fact.derived.taints.Tainted;
import io.taintwise.fact.object.GivenTaint;
import io.taintwise.fact.object.LastHeard;
import io.taintwise.fact.object.RememberedSpell;
import io.taintwise.fact.object.RememberedTaint;
import io.taintwise.fact.object.Target;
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
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Keeps each target's taint history in memory, and gives the rules its taints as if every decision
 * had been applied.
 */
public final class TaintHistory {
  /** Starts the fingerprint of an edit that an author's rule made. */
  private static final String AUTHORS = "authors:";

  private static final int MOST_ROUNDS = 20;

  private final WorkingMemory working;
  private final Memory memory;
  private final Supplier<Instant> clock;
  private MemoryMode mode;
  private final boolean statesLastHeard;
  private final Map<Ref, List<Object>> stated = new HashMap<>();
  private final Map<String, String> ruleDigests = new HashMap<>();
  private final Set<Ref> unreconciled = new HashSet<>();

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

  public MemoryMode mode() {
    return mode;
  }

  public void setMode(MemoryMode next) {
    MemoryMode before = mode;
    if (next == before) {
      return;
    }
    mode = next;
    RuleSession session = working.session();
    for (Target target : session.facts(Target.class)) {
      // Each taint is stated in the new way before it is retracted in the old, so that nothing
      // follows from it anew.
      List<GivenTaint> given = working.submittedTaints(target.ref());
      if (next == MemoryMode.ONCE) {
        given.forEach(session::state);
      } else {
        reconcile(target.ref());
      }
      if (before == MemoryMode.ONCE) {
        given.forEach(session::retract);
      }
      working.outcomes().touch(DecisionKey.of(target.ref()));
    }
    if (next == MemoryMode.ONCE) {
      stated.values().forEach(facts -> facts.forEach(session::retract));
      stated.clear();
    }
  }

  /** Notes that the target, or what is remembered of it, was sent, changed or deleted. */
  public void touch(Ref target) {
    unreconciled.add(target);
  }

  /**
   * Has the next firing drop the edits whose rule or policy has changed. Their taints stay only if
   * they are still called for.
   */
  public void touchAll() {
    memory.all(Taints.class).forEach(taints -> touch(taints.target()));
  }

  /**
   * Fires the rules, and again for as long as what is remembered of their outcome changes their
   * input.
   */
  public void fireUntilSettled() {
    if (mode == MemoryMode.ONCE) {
      unreconciled.clear();
      working.session().fire();
      return;
    }
    unreconciled.forEach(this::reconcile);
    unreconciled.clear();
    for (int round = 1; ; round++) {
      working.session().fire();
      List<Ref> unsettled =
          working.outcomes().takeChangedTargets().stream().filter(this::settle).toList();
      if (unsettled.isEmpty()) {
        return;
      }
      if (round == MOST_ROUNDS) {
        throw taintLoopError(unsettled.get(0));
      }
    }
  }

  private void reconcile(Ref target) {
    if (working.objects().containsKey(target)) {
      List<GivenTaint> submitted = working.submittedTaints(target);
      List<History> histories = new ArrayList<>(histories(target));
      histories.replaceAll(history -> reconciled(history, find(submitted, history.identity())));
      remember(target, histories);
    } else {
      Stream.of(Taints.class, LastSent.class, Seen.class, Spells.class, Forgotten.class)
          .forEach(type -> memory.remove(type, target.toString()));
    }
    restate(target);
  }

  /** Whether there was an edit to forget. */
  public boolean forget(Ref target, Taint identity) {
    List<History> histories = new ArrayList<>(histories(target));
    Predicate<History> edited = each -> each.added() != null || each.removed() != null;
    boolean found = histories.removeIf(edited.and(each -> each.identity().equals(identity)));
    remember(target, histories);
    restate(target);
    return found;
  }

  /**
   * Records what the rules made of a target. True if that changed its facts, so that the rules must
   * fire again.
   */
  private boolean settle(Ref target) {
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
        after.put(identity, standing(tainted, given, historyOf(identity, before)));
      }
    }
    for (GivenTaint given : submitted) {
      Taint identity = given.taint().identity();
      after.computeIfAbsent(identity, first -> gone(given, historyOf(identity, before)));
    }
    remember(target, List.copyOf(after.values()));
    List<Spell> spells = working.outcomes().of(target, Spell.class);
    spells.sort(comparing(Spell::policy).thenComparing(Spell::removes));
    if (spells.isEmpty()) {
      memory.remove(Spells.class, target.toString());
    } else {
      memory.put(new Spells(target, List.copyOf(spells)));
    }
    return restate(target);
  }

  /** The error for rules that undo each other's taints once those count as applied. */
  private Refusal taintLoopError(Ref target) {
    String message =
        "the taints of "
            + target
            + " never settle; does a rule remove a taint because it is there, and another add it because it is not?";
    List<Problem> problems =
        working.outcomes().of(target, AcceptedWish.class).stream()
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
      Instant earliest = history.stated() == null ? Times.earlier(since, timeAdded) : since;
      since = renewed ? timeAdded : earliest;
    }
    Instant statedTime = statedTime(given, history);
    return stillRemoved
        ? new History(history.identity(), since, statedTime, added, removed)
        : new History(history.identity(), since, statedTime, null, null);
  }

  private static @Nullable Instant statedTime(GivenTaint given, History before) {
    return given.timeAdded() != null ? given.timeAdded() : before.stated();
  }

  private History standing(Tainted tainted, @Nullable GivenTaint given, History before) {
    Instant statedTime = given == null ? null : statedTime(given, before);
    if (mode == MemoryMode.LIVE || (given != null && given.taint().equals(tainted.taint()))) {
      return new History(before.identity(), tainted.timeAdded(), statedTime, null, null);
    }
    Edit added =
        before.added() != null && before.added().taint().equals(tainted.taint())
            ? before.added()
            : edit(tainted.taint(), working.adding(tainted.target(), tainted.taint()));
    Edit removed = given == null ? null : removal(given, before);
    return new History(before.identity(), tainted.timeAdded(), statedTime, added, removed);
  }

  private History gone(GivenTaint given, History before) {
    Instant statedTime = statedTime(given, before);
    Instant since = before.since() != null ? before.since() : statedTime;
    return mode == MemoryMode.LIVE
        ? new History(before.identity(), since, statedTime, null, null)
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
    String digest =
        rule == null ? "" : ruleDigests.computeIfAbsent(origin.rule(), first -> rule.digest());
    return digest + "/" + policyDigest(origin);
  }

  private String policyDigest(Origin origin) {
    ManifestObject policy = origin.policy() == null ? null : working.objects().get(origin.policy());
    return policy == null ? "" : policy.specDigest();
  }

  /** Whether the facts differ from those stated last time. */
  private boolean restate(Ref target) {
    List<Object> facts = working.objects().containsKey(target) ? factsOf(target) : List.of();
    List<Object> old = facts.isEmpty() ? stated.remove(target) : stated.put(target, facts);
    List<Object> before = requireNonNullElse(old, List.of());
    if (before.equals(facts)) {
      return false;
    }
    working.session().replace(before, facts);
    working.outcomes().touch(DecisionKey.of(target));
    return true;
  }

  private List<Object> factsOf(Ref target) {
    List<History> histories = histories(target);
    List<GivenTaint> given = new ArrayList<>(working.submittedTaints(target));
    int position = given.size();
    for (History history : histories) {
      if (history.removed() != null) {
        given.removeIf(each -> each.taint().identity().equals(history.identity()));
      }
    }
    List<Object> facts = new ArrayList<>(given);
    Set<Taint> standing = new TreeSet<>();
    given.forEach(each -> standing.add(each.taint().identity()));
    for (History history : histories) {
      if (history.added() != null) {
        facts.add(new GivenTaint(target, history.added().taint(), history.since(), position++));
        standing.add(history.added().taint().identity());
      }
      if (history.since() != null) {
        facts.add(new RememberedTaint(target, history.identity(), history.since()));
      }
    }
    ManifestObject object = requireNonNull(working.objects().get(target));
    facts.addAll(SeenChanges.note(memory, object, List.copyOf(standing), clock.get()));
    Spells spells = memory.get(Spells.class, target.toString());
    if (spells != null) {
      spells.spells().forEach(spell -> facts.add(new RememberedSpell(target, spell)));
    }
    LastSent heard = statesLastHeard ? memory.get(LastSent.class, target.toString()) : null;
    if (heard != null) {
      facts.add(new LastHeard(target, heard.at()));
    }
    return List.copyOf(facts);
  }

  /** None for an object that was deleted and made anew. */
  private List<History> histories(Ref target) {
    Taints taints = memory.get(Taints.class, target.toString());
    return taints != null && mayBeSame(taints.uid(), working.uidOf(target))
        ? taints.taints()
        : List.of();
  }

  /** A manifest need not have a uid. */
  static boolean mayBeSame(String uid, String other) {
    return uid.isEmpty() || other.isEmpty() || uid.equals(other);
  }

  private void remember(Ref target, List<History> histories) {
    if (histories.isEmpty()) {
      memory.remove(Taints.class, target.toString());
    } else {
      memory.put(new Taints(target, working.uidOf(target), List.copyOf(histories)));
    }
  }

  private static History historyOf(Taint identity, Map<Taint, History> known) {
    return known.getOrDefault(identity, new History(identity, null, null, null, null));
  }

  private static @Nullable GivenTaint find(List<GivenTaint> taints, Taint identity) {
    return taints.stream()
        .filter(each -> each.taint().identity().equals(identity))
        .findFirst()
        .orElse(null);
  }
}
