package io.taintwise.engine.eviction;

import static java.util.Comparator.comparing;
import static java.util.Comparator.comparingInt;
import static java.util.Objects.requireNonNullElse;

import io.taintwise.engine.DecisionKey;
import io.taintwise.engine.OutcomeIndex;
import io.taintwise.fact.derived.guards.WaivedCap;
import io.taintwise.fact.outcome.Cap;
import io.taintwise.fact.outcome.CapRank;
import io.taintwise.fact.outcome.Eviction;
import io.taintwise.fact.outcome.Hold;
import io.taintwise.fact.outcome.Keep;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;

/**
 * One proposed eviction, with what the rules said about it.
 *
 * @param at its deadline, or when it was first decided
 */
record Proposal(
    Eviction eviction,
    Instant at,
    List<Keep> keeps,
    List<Hold> holds,
    List<Cap> caps,
    List<CapRank> ranks)
    implements Comparable<Proposal> {
  /** Of two at one time, the one that needs no place under a cap goes first. */
  private static final Comparator<Proposal> ORDER =
      comparing(Proposal::at)
          .thenComparing(each -> !each.caps().isEmpty())
          .thenComparing(each -> each.eviction().taint())
          .thenComparing(each -> each.eviction().by())
          .thenComparing(each -> each.eviction().reason())
          .thenComparing(each -> each.eviction().toString());

  static List<Proposal> in(DecisionKey key, OutcomeIndex outcomes, Instant undated) {
    List<Proposal> proposals = new ArrayList<>(1);
    List<WaivedCap> waived = outcomes.of(key, WaivedCap.class);
    for (Eviction eviction : outcomes.of(key, Eviction.class)) {
      List<Cap> caps = about(eviction, outcomes.of(key, Cap.class), Cap::eviction);
      waived.forEach(each -> caps.remove(each.cap()));
      proposals.add(
          new Proposal(
              eviction,
              requireNonNullElse(eviction.at(), undated),
              about(eviction, outcomes.of(key, Keep.class), Keep::eviction),
              about(eviction, outcomes.of(key, Hold.class), Hold::eviction),
              caps,
              about(eviction, outcomes.of(key, CapRank.class), CapRank::eviction)));
    }
    Collections.sort(proposals);
    return proposals;
  }

  private static <T> List<T> about(
      Eviction eviction, List<T> facts, Function<T, Eviction> subject) {
    facts.removeIf(fact -> !subject.apply(fact).equals(eviction));
    return facts;
  }

  /** Negative if the rules' ranks put this one before the other under a cap. */
  int compareRanks(Proposal other) {
    return Arrays.compare(sortedRanks(), other.sortedRanks());
  }

  private record Rank(int step, Instant deadline, long number) implements Comparable<Rank> {
    /** Ends every list, so that lacking a rank counts as coming last. */
    static final Rank NONE = new Rank(Integer.MAX_VALUE, Instant.MAX, 0);

    private static final Comparator<Rank> ORDER =
        comparingInt(Rank::step).thenComparing(Rank::deadline).thenComparingLong(Rank::number);

    @Override
    public int compareTo(Rank other) {
      return ORDER.compare(this, other);
    }
  }

  private Rank[] sortedRanks() {
    Rank[] sorted = new Rank[ranks.size() + 1];
    for (int index = 0; index < ranks.size(); index++) {
      CapRank rank = ranks.get(index);
      sorted[index] = new Rank(rank.step(), rank.byDeadline() ? at : Instant.MIN, rank.number());
    }
    sorted[ranks.size()] = Rank.NONE;
    Arrays.sort(sorted);
    return sorted;
  }

  boolean unopposed() {
    return keeps.isEmpty() && holds.isEmpty();
  }

  @Override
  public int compareTo(Proposal other) {
    return ORDER.compare(this, other);
  }
}
