package io.taintwise.engine.eviction;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.taintwise.engine.DecisionKey;
import io.taintwise.engine.memory.Memory;
import io.taintwise.engine.memory.Remembered.Spent;
import io.taintwise.fact.outcome.Cap;
import io.taintwise.fact.outcome.Eviction;
import io.taintwise.fact.value.Ref;
import io.taintwise.fact.value.Times;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Gives evictions their slots under the caps (limits on the number of evictions) that the rules
 * state. Each cap counts only what the others let through, which Drools' truth maintenance cannot
 * do. No slot is given before its eviction is due, and one that was given is kept. Beyond that, the
 * rules' ranks decide.
 */
final class CapAllocator {
  /** A cap that is full. {@code until} is when its next place comes free, where that is known. */
  record Denial(Cap cap, @Nullable Instant until) {}

  /** A decision key's capped proposals, earliest first. One of them at most gets a place. */
  record Claim(DecisionKey key, String holder, List<Proposal> proposals) {}

  /** The places taken under one cap, as the times at which they come free. */
  private static final class Places {
    private final PriorityQueue<Instant> taken = new PriorityQueue<>();
    private int renewed;

    boolean hasRoom(Cap cap, Instant at) {
      while (!taken.isEmpty() && !taken.element().isAfter(at)) {
        taken.remove();
      }
      return taken.size() < cap.limit();
    }

    @Nullable Instant nextFree(Cap cap) {
      return taken.isEmpty() || cap.limit() <= 0 || taken.element().equals(Instant.MAX)
          ? null
          : taken.element();
    }
  }

  private final Memory memory;
  private final Instant now;
  private final Map<String, Places> places = new HashMap<>();
  private final Map<Eviction, List<Denial>> denials = new HashMap<>();
  private final Set<String> used = new HashSet<>();
  private Instant nextChange = Instant.MAX;
  private boolean hasSpent;

  CapAllocator(Collection<Claim> claims, Memory memory, Instant now, Predicate<Spent> outdated) {
    this.memory = memory;
    this.now = now;
    Set<String> incumbents = new HashSet<>();
    Map<String, Cap> caps = new HashMap<>();
    for (Claim claim : claims) {
      claim.proposals().forEach(each -> each.caps().forEach(cap -> caps.put(cap.name(), cap)));
    }
    for (Spent remembered : memory.all(Spent.class)) {
      incumbents.add(remembered.holder());
      Cap cap = caps.get(remembered.cap());
      // A cap that is given a period later must free the places that were taken without one.
      Spent spent =
          cap != null && cap.per() != null && remembered.ends() == null
              ? remembered.endingAt(remembered.at().plus(cap.per()))
              : remembered;
      Instant ends = requireNonNullElse(spent.ends(), Instant.MAX);
      if (!ends.isAfter(now)
          || (cap != null && !cap.version().equals(spent.version()))
          || outdated.test(spent)) {
        memory.remove(spent);
      } else {
        memory.put(spent);
        placesOf(spent.cap()).taken.add(ends);
        nextChange = Times.earlier(nextChange, ends);
      }
    }
    Comparator<Claim> order =
        comparing(this::judgedAt)
            .thenComparing(
                claim -> !incumbents.contains(claim.holder()) || judgedAt(claim).isAfter(now))
            .thenComparing(claim -> claim.proposals().get(0), Proposal::compareRanks)
            .thenComparing(claim -> requireNonNull(claim.key().workload()))
            .thenComparing(claim -> claim.key().target());
    claims.stream().sorted(order).forEachOrdered(this::allocate);
    memory.all(Spent.class).stream()
        .filter(spent -> spent.ends() != null && !used.contains(spent.key()))
        .forEach(spent -> memory.put(spent.asUnused()));
  }

  Map<Eviction, List<Denial>> denials() {
    return denials;
  }

  /** Whether a place was taken that the memory did not have yet. */
  boolean hasSpent() {
    return hasSpent;
  }

  /** When time alone could next change the outcome. */
  Instant nextChange() {
    return nextChange;
  }

  /** A later proposal of one claim must not free places early for the claims after it. */
  private Instant judgedAt(Claim claim) {
    return Times.later(now, claim.proposals().get(0).at());
  }

  private void allocate(Claim claim) {
    for (Proposal proposal : claim.proposals()) {
      Instant at = Times.later(now, proposal.at());
      nextChange = at.isAfter(now) ? Times.earlier(nextChange, at) : nextChange;
      List<Denial> full = new ArrayList<>(0);
      for (Cap cap : proposal.caps()) {
        Places under = placesOf(cap.name());
        boolean renews = placeOf(claim, cap) != null;
        if (renews ? under.renewed >= cap.limit() : !under.hasRoom(cap, judgedAt(claim))) {
          full.add(new Denial(cap, under.nextFree(cap)));
        }
      }
      if (full.isEmpty()) {
        Map<String, Cap> byName = new HashMap<>();
        proposal.caps().forEach(cap -> byName.putIfAbsent(cap.name(), cap));
        byName.values().forEach(cap -> take(claim, cap, at));
        return;
      }
      denials.put(proposal.eviction(), full);
    }
  }

  private void take(Claim claim, Cap cap, Instant at) {
    Places under = placesOf(cap.name());
    Spent own = placeOf(claim, cap);
    if (own != null) {
      under.renewed++;
      if (!at.isAfter(now)) {
        use(own, under);
      }
      return;
    }
    Duration per = cap.per();
    Instant ends = per == null ? null : at.plus(per);
    under.taken.add(requireNonNullElse(ends, Instant.MAX));
    nextChange = Times.earlier(nextChange, ends);
    // Only an eviction that is due can have been carried out.
    if (!at.isAfter(now)) {
      hasSpent = true;
      Ref policy = cap.source() != null ? cap.source() : cap.policy();
      Spent spent = new Spent(cap.name(), claim.holder(), cap.version(), policy, at, ends, false);
      memory.put(spent);
      used.add(spent.key());
    }
  }

  /**
   * An eviction that was held in between is carried out only now. If its place ended as first
   * planned, the next batch would follow on its heels.
   */
  private void use(Spent place, Places under) {
    used.add(place.key());
    if (place.unused()) {
      Spent renewed = place.renewedAt(now);
      under.taken.remove(place.ends());
      under.taken.add(requireNonNull(renewed.ends()));
      memory.put(renewed);
      hasSpent = true;
    }
  }

  private @Nullable Spent placeOf(Claim claim, Cap cap) {
    return memory.get(Spent.class, claim.holder() + " " + cap.name());
  }

  private Places placesOf(String cap) {
    return places.computeIfAbsent(cap, first -> new Places());
  }
}
