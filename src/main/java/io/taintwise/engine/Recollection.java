package io.taintwise.engine;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import io.taintwise.engine.Remembered.Edit;
import io.taintwise.engine.Remembered.History;
import io.taintwise.engine.Remembered.Taints;
import io.taintwise.fact.GivenTaint;
import io.taintwise.fact.LastHeard;
import io.taintwise.fact.Ref;
import io.taintwise.fact.RememberedSpell;
import io.taintwise.fact.RememberedTaint;
import io.taintwise.fact.RunOptions;
import io.taintwise.fact.Spell;
import io.taintwise.fact.Taint;
import io.taintwise.fact.TaintWish;
import io.taintwise.fact.Tainted;
import io.taintwise.fact.Times;
import io.taintwise.manifest.ManifestObject;
import io.taintwise.rulebook.RuleInfo;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Keeps each target's taint history in memory, and gives the rules its taints as if every decision
 * had been applied.
 */
final class Recollection {
  private final Holdings held;
  private final Memory memory;
  private final Mode mode;
  private final boolean statesLastHeard;
  private final Map<Ref, List<Object>> stated = new HashMap<>();
  private final Map<String, String> ruleDigests = new HashMap<>();

  Recollection(Holdings held, Memory memory, Mode mode, RunOptions options) {
    this.held = held;
    this.memory = memory;
    this.mode = mode;
    this.statesLastHeard = options.maxFactAge() != null;
  }

  /** Takes in a target that was sent, changed or deleted. */
  void reconcile(Ref target) {
    if (held.objects().containsKey(target)) {
      List<GivenTaint> submitted = held.submittedTaints(target);
      remember(
          target,
          histories(target).stream()
              .map(history -> reconciled(history, find(submitted, history.identity())))
              .toList());
    } else {
      memory.remove(Taints.class, target.toString());
      memory.remove(Remembered.Heard.class, target.toString());
      memory.remove(Remembered.Spells.class, target.toString());
    }
    restate(target);
  }

  /**
   * Drops the edits whose rule or policy has changed. Their taints stay only if they are still
   * called for.
   */
  void reconcileAll() {
    memory.all(Taints.class).forEach(taints -> reconcile(taints.target()));
  }

  /** Whether there was an edit to forget. */
  boolean forget(Ref target, Taint identity) {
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
  boolean settle(Ref target) {
    if (!held.objects().containsKey(target)) {
      return false;
    }
    Map<Taint, History> before =
        histories(target).stream().collect(toMap(History::identity, each -> each));
    List<GivenTaint> submitted = held.submittedTaints(target);
    Map<Taint, History> after = new LinkedHashMap<>();
    for (Tainted tainted : held.standingTaints(target)) {
      Taint identity = tainted.taint().identity();
      GivenTaint given = find(submitted, identity);
      if (given != null || mode == Mode.STANDING) {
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
        held.outcomes().of(Slot.of(target), Spell.class).stream()
            .sorted(comparing(Spell::policy).thenComparing(Spell::removes))
            .toList();
    if (spells.isEmpty()) {
      memory.remove(Remembered.Spells.class, target.toString());
    } else {
      memory.put(new Remembered.Spells(target, spells));
    }
    return restate(target);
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
    if (mode == Mode.LIVE || (given != null && given.taint().equals(tainted.taint()))) {
      return new History(before.identity(), tainted.timeAdded(), statedTime, null, null);
    }
    Edit added =
        before.added() != null && before.added().taint().equals(tainted.taint())
            ? before.added()
            : edit(tainted.taint(), held.adding(tainted.target(), tainted.taint()));
    return new History(
        before.identity(),
        tainted.timeAdded(),
        statedTime,
        added,
        given == null ? null : removal(given, before));
  }

  private History gone(GivenTaint given, History before) {
    Instant statedTime = given.timeAdded() != null ? given.timeAdded() : before.stated();
    return mode == Mode.LIVE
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
        : edit(given.taint(), held.removing(given.target(), before.identity()));
  }

  private @Nullable Edit edit(Taint taint, @Nullable TaintWish wish) {
    Origin origin = wish == null ? null : held.originOf(wish);
    return origin == null ? null : new Edit(taint, origin, fingerprint(origin));
  }

  private @Nullable Edit current(@Nullable Edit edit) {
    return edit != null && edit.fingerprint().equals(fingerprint(edit.origin())) ? edit : null;
  }

  private String fingerprint(Origin origin) {
    ManifestObject policy = origin.policy() == null ? null : held.objects().get(origin.policy());
    RuleInfo rule =
        held.rules().isEnabled(origin.rule()) ? held.rules().rules().get(origin.rule()) : null;
    return (rule == null ? "gone" : ruleDigests.computeIfAbsent(rule.name(), name -> rule.digest()))
        + "/"
        + (policy == null ? "" : policy.specDigest());
  }

  /** Whether the facts differ from those stated last time. */
  boolean restate(Ref target) {
    List<Object> facts = held.objects().containsKey(target) ? factsOf(target) : List.of();
    List<Object> before =
        requireNonNullElse(
            facts.isEmpty() ? stated.remove(target) : stated.put(target, facts), List.of());
    if (before.equals(facts)) {
      return false;
    }
    held.session().replace(before, facts);
    held.outcomes().touch(Slot.of(target));
    return true;
  }

  private List<Object> factsOf(Ref target) {
    List<History> histories = histories(target);
    Set<Taint> removed =
        histories.stream()
            .filter(each -> each.removed() != null)
            .map(History::identity)
            .collect(toSet());
    List<GivenTaint> submitted = held.submittedTaints(target);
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
    Remembered.Spells spells = memory.get(Remembered.Spells.class, target.toString());
    if (spells != null) {
      spells.spells().forEach(spell -> facts.add(new RememberedSpell(target, spell)));
    }
    Remembered.Heard heard =
        statesLastHeard ? memory.get(Remembered.Heard.class, target.toString()) : null;
    if (heard != null) {
      facts.add(new LastHeard(target, heard.at()));
    }
    return List.copyOf(facts);
  }

  /** None for an object that was deleted and made anew. */
  private List<History> histories(Ref target) {
    Taints taints = memory.get(Taints.class, target.toString());
    String uid = held.uidOf(target);
    return taints == null
            || (!uid.isEmpty() && !taints.uid().isEmpty() && !uid.equals(taints.uid()))
        ? List.of()
        : taints.taints();
  }

  private void remember(Ref target, List<History> histories) {
    if (histories.isEmpty()) {
      memory.remove(Taints.class, target.toString());
    } else {
      memory.put(new Taints(target, held.uidOf(target), histories));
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
