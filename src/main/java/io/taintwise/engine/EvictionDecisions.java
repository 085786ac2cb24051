package io.taintwise.engine;

import static java.util.Comparator.comparing;
import static java.util.Comparator.nullsFirst;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import io.taintwise.engine.CapAllocator.Claim;
import io.taintwise.engine.CapAllocator.Denial;
import io.taintwise.engine.Remembered.Decided;
import io.taintwise.fact.Cap;
import io.taintwise.fact.Eviction;
import io.taintwise.fact.Objection;
import io.taintwise.fact.Overruled;
import io.taintwise.fact.Ref;
import io.taintwise.fact.Taint;
import io.taintwise.fact.Times;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads off each workload's earliest eviction from a target, and the Keeps and Holds that make a
 * difference.
 */
final class EvictionDecisions {
  private final Holdings held;
  private final Memory memory;
  private final Map<Slot, Claim> claims = new HashMap<>();
  private final NavigableMap<Instant, Set<Slot>> reviews = new TreeMap<>();
  private Map<Eviction, List<Denial>> denials = Map.of();
  private Instant nextAllocation = Instant.MIN;

  EvictionDecisions(Holdings held, Memory memory) {
    this.held = held;
    this.memory = memory;
  }

  /**
   * Allocates the caps anew if need be, and adds the slots that this or the time affects to the
   * changed ones.
   */
  void allocate(Set<Slot> changed, Instant now) {
    SortedMap<Instant, Set<Slot>> due = reviews.headMap(now, true);
    due.values().forEach(changed::addAll);
    due.clear();
    boolean needed = !now.isBefore(nextAllocation);
    for (Slot slot : changed) {
      Claim claim =
          slot.workload() == null || held.outcomes().of(slot, Cap.class).isEmpty()
              ? null
              : claimOf(slot, now);
      needed |=
          (claim == null ? claims.remove(slot) : claims.put(slot, claim)) != null || claim != null;
    }
    if (!needed) {
      return;
    }
    // An eviction with no deadline is ranked by the time of asking, which has moved on.
    claims.replaceAll(
        (slot, claim) ->
            changed.contains(slot)
                    || claim.proposals().stream().allMatch(each -> each.eviction().at() != null)
                ? claim
                : requireNonNullElse(claimOf(slot, now), claim));
    CapAllocator allocator = new CapAllocator(claims.values(), memory, now, this::isOutdated);
    if (allocator.hasSpent() && !allocator.denials().isEmpty()) {
      // An early denial did not yet see the caps that later claims filled.
      allocator = new CapAllocator(claims.values(), memory, now, this::isOutdated);
    }
    Map<Eviction, List<Denial>> before = denials;
    denials = allocator.denials();
    nextAllocation = allocator.nextChange();
    Stream.concat(before.keySet().stream(), denials.keySet().stream())
        .filter(eviction -> !Objects.equals(before.get(eviction), denials.get(eviction)))
        .forEach(eviction -> changed.add(Slot.of(eviction)));
  }

  /** Makes the next decision allocate, because a policy behind a cap has come or gone. */
  void invalidate() {
    nextAllocation = Instant.MIN;
  }

  /**
   * An eviction may be carried out long after it took its places, and the next batch must not
   * follow on its heels.
   */
  boolean renew(Slot slot, Instant now) {
    Claim claim = claims.get(slot);
    List<Remembered.Spent> places =
        claim == null
            ? List.of()
            : memory.all(Remembered.Spent.class).stream()
                .filter(each -> each.ends() != null && each.holder().equals(claim.holder()))
                .toList();
    for (Remembered.Spent each : places) {
      memory.put(
          new Remembered.Spent(
              each.cap(),
              each.holder(),
              each.version(),
              each.policy(),
              now,
              now.plus(Duration.between(each.at(), requireNonNull(each.ends())))));
      invalidate();
    }
    return !places.isEmpty();
  }

  private boolean isOutdated(Remembered.Spent spent) {
    return spent.ends() == null
        && spent.policy() != null
        && !held.objects().containsKey(spent.policy());
  }

  private @Nullable Claim claimOf(Slot slot, Instant now) {
    List<Proposal> capped =
        proposals(slot, now).stream()
            .filter(Proposal::unopposed)
            .takeWhile(each -> !each.caps().isEmpty())
            .toList();
    return capped.isEmpty()
        ? null
        : new Claim(
            slot,
            slot.workload()
                + " "
                + held.uidOf(requireNonNull(slot.workload()))
                + " "
                + slot.target(),
            capped);
  }

  private List<Proposal> proposals(Slot slot, Instant now) {
    Decided first = memory.get(Decided.class, Decided.keyOf(slot));
    return Proposal.in(
        slot,
        held.outcomes(),
        first != null && first.uid().equals(held.uidOf(first.workload())) ? first.at() : now);
  }

  List<Decision> of(Slot slot, Instant now) {
    List<Decision> decisions = new ArrayList<>(1);
    List<Proposal> proposals = proposals(slot, now);
    Proposal granted =
        proposals.stream()
            .filter(each -> each.unopposed() && !denials.containsKey(each.eviction()))
            .findFirst()
            .orElse(null);
    if (granted != null) {
      decisions.add(evict(granted));
    }
    if (granted != null && granted.eviction().at() == null) {
      Ref workload = granted.eviction().workload().ref();
      memory.put(new Decided(workload, held.uidOf(workload), slot.target(), granted.at()));
    } else if (memory.get(Decided.class, Decided.keyOf(slot)) != null) {
      // Those with no deadline were ranked by a time that no longer holds.
      memory.remove(Decided.class, Decided.keyOf(slot));
      return of(slot, now);
    }
    if (proposals.size() > 1) {
      reviewAtNextDeadline(slot, proposals, now);
    }
    if (granted != null && !granted.at().isAfter(now)) {
      return decisions;
    }
    List<Proposal> stopped =
        proposals.stream()
            .filter(each -> granted == null || each.at().isBefore(granted.at()))
            .toList();
    Proposal holding =
        stopped.stream().filter(each -> each.keeps().isEmpty()).findFirst().orElse(null);
    if (holding != null) {
      decisions.add(hold(holding));
    }
    Set<Taint> shown = new HashSet<>();
    // One profile's Keep says nothing while another evicts for the same taint.
    proposals.stream()
        .filter(
            each -> each.keeps().isEmpty() && (granted == null || !each.at().isAfter(granted.at())))
        .forEach(each -> shown.add(each.eviction().taint()));
    for (Proposal proposal : stopped) {
      if (!proposal.keeps().isEmpty() && shown.add(proposal.eviction().taint())) {
        decisions.add(
            opposed(Action.KEEP, proposal, proposal.keeps().stream().map(this::stopOf).toList()));
      }
    }
    return decisions;
  }

  /**
   * A deadline that comes hides the Keeps and Holds, and one that has passed goes before a proposal
   * with none.
   */
  private void reviewAtNextDeadline(Slot slot, List<Proposal> proposals, Instant now) {
    proposals.stream()
        .filter(each -> each.eviction().at() != null && !each.at().isBefore(now))
        .findFirst()
        .ifPresent(
            next ->
                reviews
                    .computeIfAbsent(
                        Times.later(next.at(), now.plusNanos(1)), first -> new HashSet<>())
                    .add(slot));
  }

  private Decision evict(Proposal proposal) {
    Eviction eviction = proposal.eviction();
    Ref workload = eviction.workload().ref();
    return new Decision(
        Action.EVICT,
        null,
        workload,
        eviction.target(),
        held.uidOf(workload),
        eviction.taint(),
        proposal.at(),
        null,
        eviction.purgeMode(),
        new Origin(
            eviction.by(),
            eviction.policy(),
            held.session().ruleBehind(eviction),
            eviction.reason()),
        false,
        List.of(eviction));
  }

  /** One thing that stops an eviction. */
  private record Stop(Origin origin, @Nullable Instant until, Object cause) {}

  private Stop stopOf(Objection objection) {
    return new Stop(held.originOf(objection), objection.until(), objection);
  }

  private Stop stopOf(Denial denial) {
    Cap cap = denial.cap();
    Duration per = cap.per();
    String reason =
        cap.name()
            + " allows "
            + cap.limit()
            + " eviction(s)"
            + (per == null ? "" : " in " + Times.written(per))
            + (cap.limit() > 0 ? ", and others come first" : "");
    return new Stop(
        new Origin(cap.by(), cap.policy(), held.session().ruleBehind(cap), reason),
        denial.until(),
        cap);
  }

  private Decision hold(Proposal proposal) {
    return opposed(
        Action.HOLD,
        proposal,
        Stream.concat(
                proposal.holds().stream().map(this::stopOf),
                denials.getOrDefault(proposal.eviction(), List.of()).stream().map(this::stopOf))
            .toList());
  }

  /** The stop that lasts longest names the rule and the policy, and every stop gives its reason. */
  private Decision opposed(Action action, Proposal proposal, List<Stop> unsorted) {
    List<Stop> stops =
        unsorted.stream()
            .sorted(
                comparing(Stop::until, nullsFirst(Comparator.<Instant>reverseOrder()))
                    .thenComparing(stop -> stop.origin().rule())
                    .thenComparing(stop -> stop.origin().toString()))
            .toList();
    Origin first = stops.get(0).origin();
    Eviction eviction = proposal.eviction();
    Ref workload = eviction.workload().ref();
    String reasons =
        stops.stream().map(stop -> stop.origin().reason()).distinct().collect(joining("; "));
    return new Decision(
        action,
        action == Action.HOLD ? Action.EVICT : null,
        workload,
        eviction.target(),
        held.uidOf(workload),
        eviction.taint(),
        action == Action.HOLD ? eviction.at() : null,
        stops.get(0).until(),
        null,
        new Origin(first.by(), first.policy(), first.rule(), reasons),
        stops.stream().allMatch(stop -> stop.origin().by().equals("taintwise"))
            && held.outcomes()
                .of(Slot.of(eviction), Overruled.class)
                .contains(new Overruled(eviction)),
        stops.stream().map(Stop::cause).toList());
  }
}
