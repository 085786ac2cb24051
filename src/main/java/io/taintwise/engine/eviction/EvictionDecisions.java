package io.taintwise.engine.eviction;

import static java.util.Comparator.comparing;
import static java.util.Comparator.nullsFirst;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import io.taintwise.engine.Action;
import io.taintwise.engine.Decision;
import io.taintwise.engine.DecisionKey;
import io.taintwise.engine.Origin;
import io.taintwise.engine.WorkingMemory;
import io.taintwise.engine.eviction.CapAllocator.Claim;
import io.taintwise.engine.eviction.CapAllocator.Denial;
import io.taintwise.engine.memory.Memory;
import io.taintwise.engine.memory.Remembered.Decided;
import io.taintwise.engine.memory.Remembered.Spent;
import io.taintwise.fact.derived.guards.Advisory;
import io.taintwise.fact.outcome.Cap;
import io.taintwise.fact.outcome.Eviction;
import io.taintwise.fact.outcome.Objection;
import io.taintwise.fact.value.Ref;
import io.taintwise.fact.value.Taint;
import io.taintwise.fact.value.Times;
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
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads off each workload's earliest eviction from a target, and the Keeps and Holds that make a
 * difference.
 */
public final class EvictionDecisions {
  private final WorkingMemory working;
  private final Memory memory;
  private final Map<DecisionKey, Claim> claims = new HashMap<>();
  private final NavigableMap<Instant, Set<DecisionKey>> reviews = new TreeMap<>();

  /** The keys with several proposals, of which the time decides which one shows. */
  private final Set<DecisionKey> contested = new HashSet<>();

  private Map<Eviction, List<Denial>> denials = Map.of();
  private Instant nextAllocation = Instant.MIN;

  public EvictionDecisions(WorkingMemory working, Memory memory) {
    this.working = working;
    this.memory = memory;
  }

  /**
   * Allocates the caps anew if need be, and adds the decision keys that this or the time affects to
   * the changed ones.
   */
  public void allocate(Set<DecisionKey> changed, Instant now) {
    SortedMap<Instant, Set<DecisionKey>> due = reviews.headMap(now, true);
    due.values().forEach(changed::addAll);
    due.clear();
    boolean needed = !now.isBefore(nextAllocation);
    for (DecisionKey key : changed) {
      boolean capped = key.workload() != null && !working.outcomes().of(key, Cap.class).isEmpty();
      Claim claim = capped ? claimOf(key, now) : null;
      Claim before = claim == null ? claims.remove(key) : claims.put(key, claim);
      needed |= before != null || claim != null;
    }
    if (!needed) {
      return;
    }
    // An eviction with no deadline is ranked by the time of asking, which has moved on.
    claims.replaceAll(
        (key, claim) ->
            changed.contains(key)
                    || claim.proposals().stream().allMatch(each -> each.eviction().at() != null)
                ? claim
                : requireNonNullElse(claimOf(key, now), claim));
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
        .forEach(eviction -> changed.add(DecisionKey.of(eviction)));
  }

  /** Takes in that the clock has gone back, so that passed deadlines lie ahead again. */
  public void rewind() {
    contested.forEach(working.outcomes()::touch);
    invalidate();
  }

  /** Makes the next decision allocate, because a policy behind a cap has come or gone. */
  public void invalidate() {
    nextAllocation = Instant.MIN;
  }

  /**
   * Makes the eviction's slots under the caps count from now, and returns whether it has any. It
   * may be carried out long after it took them, and the next batch must not follow at once.
   */
  public boolean renewCapSlots(DecisionKey key, Instant now) {
    Claim claim = claims.get(key);
    if (claim == null) {
      return false;
    }
    List<Spent> places = new ArrayList<>(memory.all(Spent.class));
    places.removeIf(each -> each.ends() == null || !each.holder().equals(claim.holder()));
    for (Spent each : places) {
      memory.put(each.renewedAt(now));
      invalidate();
    }
    return !places.isEmpty();
  }

  private boolean isOutdated(Spent spent) {
    return spent.ends() == null
        && spent.policy() != null
        && !working.objects().containsKey(spent.policy());
  }

  private @Nullable Claim claimOf(DecisionKey key, Instant now) {
    List<Proposal> capped =
        proposals(key, now).stream()
            .filter(Proposal::unopposed)
            .takeWhile(each -> !each.caps().isEmpty())
            .toList();
    String uid = working.uidOf(requireNonNull(key.workload()));
    return capped.isEmpty() ? null : new Claim(key, Spent.holderOf(key, uid), capped);
  }

  private List<Proposal> proposals(DecisionKey key, Instant now) {
    Decided first = memory.get(Decided.class, Decided.keyOf(key));
    Instant undated =
        first != null && first.uid().equals(working.uidOf(first.workload())) ? first.at() : now;
    return Proposal.in(key, working.outcomes(), undated);
  }

  public List<Decision> of(DecisionKey key, Instant now) {
    List<Decision> decisions = new ArrayList<>(1);
    List<Proposal> proposals = proposals(key, now);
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
      memory.put(new Decided(workload, working.uidOf(workload), key.target(), granted.at()));
    } else if (memory.get(Decided.class, Decided.keyOf(key)) != null) {
      // Those with no deadline were ranked by a time that no longer holds.
      memory.remove(Decided.class, Decided.keyOf(key));
      return of(key, now);
    }
    if (proposals.size() > 1) {
      contested.add(key);
      reviewAtNextDeadline(key, proposals, now);
    } else {
      contested.remove(key);
    }
    if (granted != null && !granted.at().isAfter(now)) {
      return decisions;
    }
    List<Proposal> stopped =
        proposals.stream()
            .filter(each -> granted == null || each.at().isBefore(granted.at()))
            .toList();
    Optional<Proposal> holding =
        stopped.stream().filter(each -> each.keeps().isEmpty()).findFirst();
    holding.ifPresent(each -> decisions.add(opposed(Action.HOLD, each)));
    Set<Taint> shown = new HashSet<>();
    // One profile's Keep says nothing while another evicts for the same taint.
    proposals.stream()
        .filter(each -> each.keeps().isEmpty())
        .filter(each -> granted == null || !each.at().isAfter(granted.at()))
        .forEach(each -> shown.add(each.eviction().taint()));
    for (Proposal proposal : stopped) {
      if (!proposal.keeps().isEmpty() && shown.add(proposal.eviction().taint())) {
        decisions.add(opposed(Action.KEEP, proposal));
      }
    }
    return decisions;
  }

  /**
   * A deadline that comes hides the Keeps and Holds, and one that has passed goes before a proposal
   * with none.
   */
  private void reviewAtNextDeadline(DecisionKey key, List<Proposal> proposals, Instant now) {
    proposals.stream()
        .filter(each -> each.eviction().at() != null && !each.at().isBefore(now))
        .findFirst()
        .map(next -> Times.later(next.at(), now.plusNanos(1)))
        .ifPresent(time -> reviews.computeIfAbsent(time, first -> new HashSet<>()).add(key));
  }

  private Decision evict(Proposal proposal) {
    Eviction eviction = proposal.eviction();
    String rule = working.session().ruleBehind(eviction);
    Origin origin = new Origin(eviction.by(), eviction.policy(), rule, eviction.reason());
    return Decision.evict(
        subjectOf(eviction), proposal.at(), eviction.purgeMode(), origin, List.of(eviction));
  }

  private Decision.Subject subjectOf(Eviction eviction) {
    Ref workload = eviction.workload().ref();
    return new Decision.Subject(
        workload, eviction.target(), working.uidOf(workload), eviction.taint());
  }

  /** One thing that stops an eviction. */
  private record Stop(Origin origin, @Nullable Instant until, Object cause) {}

  private Stop stopOf(Denial denial) {
    Cap cap = denial.cap();
    Duration per = cap.per();
    String period = per == null ? "" : " in " + Times.written(per);
    String rivals = cap.limit() > 0 ? ", and others come first" : "";
    String reason = cap.name() + " allows " + cap.limit() + " eviction(s)" + period + rivals;
    Origin origin = new Origin(cap.by(), cap.policy(), working.session().ruleBehind(cap), reason);
    return new Stop(origin, denial.until(), cap);
  }

  /** The stop that lasts longest names the rule and the policy, and every stop gives its reason. */
  private Decision opposed(Action action, Proposal proposal) {
    Eviction eviction = proposal.eviction();
    boolean holds = action == Action.HOLD;
    List<Stop> stops = new ArrayList<>();
    for (Objection each : holds ? proposal.holds() : proposal.keeps()) {
      stops.add(new Stop(working.originOf(each), each.until(), each));
    }
    if (holds) {
      denials.getOrDefault(eviction, List.of()).forEach(denial -> stops.add(stopOf(denial)));
    }
    stops.sort(
        comparing(Stop::until, nullsFirst(Comparator.<Instant>reverseOrder()))
            .thenComparing(stop -> stop.origin().rule())
            .thenComparing(stop -> stop.origin().toString()));
    Origin first = stops.get(0).origin();
    String reasons =
        stops.stream().map(stop -> stop.origin().reason()).distinct().collect(joining("; "));
    Origin origin = new Origin(first.by(), first.policy(), first.rule(), reasons);
    List<Object> causes = stops.stream().map(Stop::cause).toList();
    List<Advisory> overruled = working.outcomes().of(DecisionKey.of(eviction), Advisory.class);
    boolean advisory =
        overruled.stream().<Object>map(Advisory::restraint).toList().containsAll(causes);
    Action held = holds ? Action.EVICT : null;
    Instant at = holds ? eviction.at() : null;
    Instant until = stops.get(0).until();
    return new Decision(
        action, held, subjectOf(eviction), at, until, null, origin, advisory, causes);
  }
}
