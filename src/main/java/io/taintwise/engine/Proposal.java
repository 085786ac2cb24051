package io.taintwise.engine;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNullElse;

import io.taintwise.fact.Cap;
import io.taintwise.fact.Eviction;
import io.taintwise.fact.Hold;
import io.taintwise.fact.Keep;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;

/**
 * One proposed eviction, with what the rules said about it.
 *
 * @param at its deadline, or when it was first decided
 */
record Proposal(Eviction eviction, Instant at, List<Keep> keeps, List<Hold> holds, List<Cap> caps)
    implements Comparable<Proposal> {
  /** Of two at one time, the one that needs no place under a cap goes first. */
  private static final Comparator<Proposal> ORDER =
      comparing(Proposal::at)
          .thenComparing(each -> !each.caps().isEmpty())
          .thenComparing(each -> each.eviction().taint())
          .thenComparing(each -> each.eviction().by())
          .thenComparing(each -> each.eviction().reason())
          .thenComparing(each -> each.eviction().toString());

  static List<Proposal> in(Slot slot, Outcomes outcomes, Instant undated) {
    List<Proposal> proposals = new ArrayList<>(1);
    for (Eviction eviction : outcomes.of(slot, Eviction.class)) {
      proposals.add(
          new Proposal(
              eviction,
              requireNonNullElse(eviction.at(), undated),
              about(eviction, outcomes.of(slot, Keep.class), Keep::eviction),
              about(eviction, outcomes.of(slot, Hold.class), Hold::eviction),
              about(eviction, outcomes.of(slot, Cap.class), Cap::eviction)));
    }
    Collections.sort(proposals);
    return proposals;
  }

  private static <T> List<T> about(
      Eviction eviction, List<T> facts, Function<T, Eviction> subject) {
    facts.removeIf(fact -> !subject.apply(fact).equals(eviction));
    return facts;
  }

  boolean unopposed() {
    return keeps.isEmpty() && holds.isEmpty();
  }

  @Override
  public int compareTo(Proposal other) {
    return ORDER.compare(this, other);
  }
}
