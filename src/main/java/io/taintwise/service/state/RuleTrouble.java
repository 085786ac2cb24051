package io.taintwise.service.state;

import static java.util.stream.Collectors.toSet;

import io.taintwise.engine.Action;
import io.taintwise.engine.DecisionKey;
import io.taintwise.engine.Evaluation;
import io.taintwise.engine.drools.RuleError;
import io.taintwise.fact.value.Ref;
import io.taintwise.problem.Problem;
import io.taintwise.problem.Refusal;
import io.taintwise.service.Log;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.lang3.ObjectUtils;
import org.jspecify.annotations.Nullable;

/**
 * What the rules fail on, and when to try them again. Only the fleet changes it, under its lock.
 * The public methods need no lock, so the probes answer whatever the fleet is doing.
 */
public final class RuleTrouble {
  public static final int MOST_ERRORS_TOLD = 10;
  private static final Duration SHORTEST_PAUSE = Duration.ofSeconds(5);
  private static final Duration CHEAP_ATTEMPT = Duration.ofSeconds(1);

  /** With nothing changed, failing attempts take a tenth of the time at most. */
  private static final int PAUSE_IN_ATTEMPTS = 10;

  private final Set<DecisionKey> evictedBeforeFaults = new HashSet<>();
  private volatile @Nullable Refusal failure;
  private volatile Set<RuleError> errors = Set.of();
  private long attemptBegan;
  private Duration failedAttempt = Duration.ZERO;
  private Instant failedAt = Instant.MIN;

  /** The objects whose write began the failure. */
  private Set<Ref> suspects = Set.of();

  private boolean factsChanged;
  private boolean suspectChanged;

  /** Why there are no decisions, or null if there are. */
  public @Nullable Refusal failure() {
    return failure;
  }

  /** The rules that throw on single objects, which are held while the rest is decided. */
  public Set<RuleError> errors() {
    return errors;
  }

  public static List<Problem> firstProblems(Stream<RuleError> errors, int most) {
    return errors.sorted().map(RuleError::problem).distinct().limit(most).toList();
  }

  Set<DecisionKey> evictedBeforeFaults() {
    return evictedBeforeFaults;
  }

  /** Writes wait for each attempt, so a slow failure is not repeated for every one. */
  boolean isWorthTrying(Instant now, Set<Ref> changed) {
    if (failure == null) {
      return true;
    }
    noteChanged(changed);
    if (suspectChanged || (factsChanged && failedAttempt.compareTo(CHEAP_ATTEMPT) < 0)) {
      return true;
    }
    Duration idle = ObjectUtils.max(SHORTEST_PAUSE, failedAttempt.multipliedBy(PAUSE_IN_ATTEMPTS));
    return !now.isBefore(failedAt.plus(factsChanged ? failedAttempt : idle));
  }

  void noteChanged(Set<Ref> changed) {
    factsChanged |= !changed.isEmpty();
    suspectChanged |= changed.stream().anyMatch(suspects::contains);
  }

  void noteNewRules() {
    suspectChanged = true;
  }

  void noteSuperseded(@Nullable Refusal why) {
    failure = why != null ? why : failure;
  }

  void beginAttempt() {
    attemptBegan = System.nanoTime();
  }

  Duration attemptTime() {
    return Duration.ofNanos(System.nanoTime() - attemptBegan);
  }

  void failed(Refusal why, Instant now, Set<Ref> changed) {
    if (failure == null) {
      Log.error(
          "the rules fail on the facts held, so there are no decisions; writes are still stored",
          why.problems());
      suspects = Set.copyOf(changed);
    }
    failure = why;
    errors = Set.of();
    failedAt = now;
    failedAttempt = attemptTime();
    factsChanged = false;
    suspectChanged = false;
  }

  void decided(Evaluation evaluation, List<Evaluation.Change> changes) {
    if (failure != null) {
      Log.info("the rules decide again");
    }
    Set<RuleError> known = errors;
    errors = Set.copyOf(evaluation.ruleErrors());
    failure = null;
    suspects = Set.of();
    List<Problem> fresh =
        firstProblems(errors.stream().filter(each -> !known.contains(each)), MOST_ERRORS_TOLD);
    if (errors.isEmpty() && !known.isEmpty()) {
      Log.info("no rule fails on any object now");
    }
    if (!fresh.isEmpty()) {
      Log.error(
          "a rule fails on some objects; what is in doubt is held, and the rest is decided", fresh);
    }
    Set<Ref> held = errors.stream().flatMap(error -> error.held().stream()).collect(toSet());
    if (!held.isEmpty()) {
      changes.stream()
          .flatMap(change -> change.before().stream())
          .filter(each -> each.action() == Action.EVICT)
          .forEach(each -> evictedBeforeFaults.add(each.key()));
    }
    evictedBeforeFaults.removeIf(
        key -> !held.contains(key.workload()) && !held.contains(key.target()));
  }
}
