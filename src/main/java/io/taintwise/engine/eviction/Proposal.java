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
import java.util.Comparator;
import java.util.List;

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
    List<Rank> ranks) {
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
      List<Keep> keeps = outcomes.against(eviction, Keep.class);
      List<Hold> holds = outcomes.against(eviction, Hold.class);
      List<Cap> caps = outcomes.against(eviction, Cap.class);
      waived.forEach(each -> caps.remove(each.cap()));
      Instant at = requireNonNullElse(eviction.at(), undated);
      List<Rank> ranks = new ArrayList<>(List.of(Rank.NONE));
      for (CapRank rank : outcomes.of(key, CapRank.class)) {
        if (rank.eviction().equals(eviction)) {
          ranks.add(new Rank(rank.step(), rank.byDeadline() ? at : Instant.MIN, rank.number()));
        }
      }
      ranks.sort(Rank.ORDER);
      proposals.add(new Proposal(eviction, at, keeps, holds, caps, ranks));
    }
    proposals.sort(ORDER);
    return proposals;
  }

  /** Negative if the rules' ranks put this one before the other under a cap. */
  int compareRanks(Proposal other) {
    return Arrays.compare(ranks.toArray(Rank[]::new), other.ranks.toArray(Rank[]::new), Rank.ORDER);
  }

  record Rank(int step, Instant deadline, long number) {
    /** Ends every list, so that lacking a rank counts as coming last. */
    static final Rank NONE = new Rank(Integer.MAX_VALUE, Instant.MAX, 0);

    static final Comparator<Rank> ORDER =
        comparingInt(Rank::step).thenComparing(Rank::deadline).thenComparingLong(Rank::number);
  }

  boolean unopposed() {
    return keeps.isEmpty() && holds.isEmpty();
  }
}
