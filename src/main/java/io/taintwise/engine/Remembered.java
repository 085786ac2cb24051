package io.taintwise.engine;

import io.taintwise.fact.Ref;
import io.taintwise.fact.Spell;
import io.taintwise.fact.Taint;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One entry of a {@link Memory}. It is written after the rules have fired, and comes back to them
 * as plain facts.
 */
public sealed interface Remembered {
  /** Unique among the entries of its type. */
  String key();

  /**
   * A taint that a rule added or removed, as if that had been applied.
   *
   * @param fingerprint changes when the rule or policy behind it is edited
   */
  record Edit(Taint taint, Origin origin, String fingerprint) {}

  /**
   * What is known of one taint identity on one target.
   *
   * @param since when it began to stand; null when it does not
   * @param stated the last {@code timeAdded} that the submitted object gave it
   */
  record History(
      Taint identity,
      @Nullable Instant since,
      @Nullable Instant stated,
      @Nullable Edit added,
      @Nullable Edit removed) {}

  /** A target's taints, in the order in which they stand. */
  record Taints(Ref target, String uid, List<History> taints) implements Remembered {
    @Override
    public String key() {
      return target.toString();
    }
  }

  /** How long the conditions of each TaintPolicy have held on a target. */
  record Spells(Ref target, List<Spell> spells) implements Remembered {
    @Override
    public String key() {
      return target.toString();
    }
  }

  /** When a target was last sent. */
  record Heard(Ref target, Instant at) implements Remembered {
    @Override
    public String key() {
      return target.toString();
    }
  }

  /** When an eviction with no deadline was first decided. */
  record Decided(Ref workload, String uid, Ref target, Instant at) implements Remembered {
    static String keyOf(Slot slot) {
      return slot.workload() + " " + slot.target();
    }

    @Override
    public String key() {
      return workload + " " + target;
    }
  }

  /**
   * A place under a cap that an eviction has taken.
   *
   * @param holder the workload, its uid and its target
   * @param ends null when it lasts as long as the cap's version
   */
  record Spent(
      String cap,
      String holder,
      String version,
      @Nullable Ref policy,
      Instant at,
      @Nullable Instant ends)
      implements Remembered {
    @Override
    public String key() {
      return holder + " " + cap;
    }
  }
}
