package io.taintwise.rulebook.compile.mutation;

import java.util.HashSet;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Watches the constraints that one thread evaluates, and may change the answers of one. */
public final class Probe {
  private static final ThreadLocal<@Nullable Probe> CURRENT = new ThreadLocal<>();

  private final @Nullable Mutant mutant;
  private final long mostEvaluations;
  private final Set<Mutant> reached = new HashSet<>();
  private long evaluations;

  private Probe(@Nullable Mutant mutant, long mostEvaluations) {
    this.mutant = mutant;
    this.mostEvaluations = mostEvaluations;
  }

  /** A probe that changes no answer, and only records which mutants would have changed one. */
  public static Probe watching() {
    return new Probe(null, Long.MAX_VALUE);
  }

  /**
   * A probe that applies the mutant, for a rerun of the work that this one has watched. The rerun
   * fails if the mutant makes it run far longer.
   */
  public Probe applying(Mutant other) {
    return new Probe(other, 100_000 + 20 * evaluations);
  }

  public <T> T during(Supplier<T> work) {
    CURRENT.set(this);
    try {
      return work.get();
    } finally {
      CURRENT.remove();
    }
  }

  /** Whether the mutant would have changed an answer in the work that was watched. */
  public boolean hasReached(Mutant other) {
    return reached.contains(other);
  }

  static boolean answer(Mutant.Site site, BooleanSupplier original) {
    Probe probe = CURRENT.get();
    return probe == null ? original.getAsBoolean() : probe.changed(site, original);
  }

  private boolean changed(Mutant.Site site, BooleanSupplier original) {
    if (++evaluations > mostEvaluations) {
      throw new IllegalStateException("the rules run on");
    }
    if (mutant != null) {
      return mutant.site().equals(site)
          ? !mutant.negated() || !original.getAsBoolean()
          : original.getAsBoolean();
    }
    boolean holds = original.getAsBoolean();
    reached.add(new Mutant(site, true));
    if (!holds) {
      reached.add(new Mutant(site, false));
    }
    return holds;
  }
}
