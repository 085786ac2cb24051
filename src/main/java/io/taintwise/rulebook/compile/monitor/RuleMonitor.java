package io.taintwise.rulebook.compile.monitor;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.taintwise.fact.policy.Settings;
import io.taintwise.fact.value.Times;
import io.taintwise.problem.Refusal;
import io.taintwise.rulebook.RuleInfo;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.drools.base.reteoo.BaseTuple;
import org.jspecify.annotations.Nullable;
import org.kie.api.runtime.rule.FactHandle;

/**
 * Watches the authors' rules in one session. Their conditions and consequences report here, and are
 * stopped from here when they pass a limit.
 */
public final class RuleMonitor {
  /**
   * A rule threw.
   *
   * @param where the constraint, or the part of the rule
   * @param suspects the facts that the failing code was looking at
   * @param atStake the facts that the rule might have concluded something about; null when it has
   *     not matched that far
   */
  public record Failure(
      RuleInfo rule,
      String where,
      Throwable cause,
      List<Object> suspects,
      @Nullable List<Object> atStake) {}

  private record Key(String rule, String where, List<FactHandle> handles) {}

  private record Noted(Failure failure, List<Object> facts) {}

  private static final ThreadLocal<@Nullable RuleMonitor> CURRENT = new ThreadLocal<>();
  private static final Duration TIME_FOR_EACH_FACT = Duration.ofNanos(50_000);
  private static final int FIRINGS_IN_A_TRIAL = 3;

  /** So that the rule is stopped well before the heap is full. */
  private static final long MOST_MATCHES_IN_MEMORY = Runtime.getRuntime().maxMemory() / 400;

  private final Settings settings;
  private final Map<Key, Noted> failures = new HashMap<>();

  /** Facts on which a constraint threw. They go on as if it held, to show what is at stake. */
  private final Map<Key, Noted> doubts = new HashMap<>();

  private final Set<FactHandle> deleted = new HashSet<>();
  private final Map<String, long[]> matches = new HashMap<>();
  private long matchLimit;
  private long timeLimit;
  private long spent;
  private long leftOfTrial = Long.MAX_VALUE;
  private long sinceStopped;
  private @Nullable Thread thread;
  private volatile @Nullable RuleInfo running;
  private volatile @Nullable Refusal stopped;

  public RuleMonitor(Settings settings) {
    this.settings = settings;
  }

  /**
   * Throws if the running rule has been told to stop. Every method of an author's compiled rules
   * calls it.
   */
  public static void checkpoint() {
    RuleMonitor monitor = CURRENT.get();
    if (monitor != null) {
      monitor.throwIfStopped();
    }
  }

  static RuleMonitor current() {
    return requireNonNull(CURRENT.get());
  }

  /**
   * Runs the work under limits on time and on matches. They grow with the number of facts, and with
   * how often one rule may fire.
   */
  public void watch(long facts, long firingLimit, Runnable work) {
    matchLimit =
        requireNonNullElse(
            settings.ruleMatchLimit(),
            Math.min(MOST_MATCHES_IN_MEMORY, Math.max(2_000_000, firingLimit)));
    synchronized (this) {
      timeLimit = settings.ruleTimeLimit().plus(TIME_FOR_EACH_FACT.multipliedBy(facts)).toNanos();
      thread = Thread.currentThread();
    }
    running = null;
    CURRENT.set(this);
    Watchdog.add(this);
    try {
      work.run();
    } finally {
      Watchdog.remove(this);
      CURRENT.remove();
      synchronized (this) {
        thread = null;
      }
      if (stopped != null) {
        boolean unused = Thread.interrupted();
      }
    }
    throwIfStopped();
  }

  /** Starts the limits afresh. */
  public synchronized void endFiring() {
    spent = 0;
    matches.clear();
  }

  /**
   * Turns on or off one time limit for all firings together. A trial of new rules fires many times,
   * so a limit on each firing is not enough.
   */
  public synchronized void setTrial(boolean trial) {
    leftOfTrial = trial ? timeLimit * FIRINGS_IN_A_TRIAL : Long.MAX_VALUE;
  }

  /** Charges this much time to the author's rule that is running, if one is. */
  synchronized void charge(Duration time) {
    RuleInfo rule = running;
    if (thread == null || rule == null) {
      return;
    }
    spent += time.toNanos();
    leftOfTrial -= time.toNanos();
    if (stopped != null) {
      sinceStopped += time.toNanos();
    } else if (spent > timeLimit || leftOfTrial < 0) {
      stopped =
          new Refusal(
              Refusal.Cause.RULES,
              rule.problem(
                  "takes too long, and was stopped; if it needs the time, raise ruleTimeLimit in Settings, which is "
                      + Times.written(settings.ruleTimeLimit())));
      thread.interrupt();
    }
  }

  /** Why this thread was told to stop, if it has gone on for as long again. Otherwise null. */
  synchronized @Nullable Refusal ignoredBy(Thread other) {
    return other.equals(thread) && sinceStopped > timeLimit ? stopped : null;
  }

  /** The author's rule that ran last, unless a shipped rule has fired since. */
  public @Nullable RuleInfo running() {
    return running;
  }

  public void enterShippedRule() {
    running = null;
  }

  void enter(RuleInfo rule) {
    throwIfStopped();
    running = rule;
  }

  void countMatch(RuleInfo rule) {
    if (++matches.computeIfAbsent(rule.name(), first -> new long[1])[0] > matchLimit) {
      stopped =
          new Refusal(
              Refusal.Cause.RULES,
              rule.problem(
                  "pairs up more than "
                      + matchLimit
                      + " facts, and was stopped; join its patterns on a field with `==`, or use `exists`. If it needs that many, raise ruleMatchLimit in Settings"));
      throwIfStopped();
    }
  }

  private void throwIfStopped() {
    Refusal why = stopped;
    if (why != null) {
      throw why;
    }
  }

  /** Notes that a constraint on this one fact threw. */
  void doubt(RuleInfo rule, String where, Throwable cause, FactHandle fact) {
    throwIfStopped();
    if (doubtAbout(rule, fact) != null) {
      // Later constraints count on the earlier ones, so the first to throw tells the cause.
      return;
    }
    List<Object> facts = List.of(fact.getObject());
    doubts.put(
        new Key(rule.name(), "", List.of(fact)),
        new Noted(new Failure(rule, where, cause, facts, null), facts));
  }

  /** What a constraint of this rule threw on this fact, or null. */
  @Nullable Failure doubtAbout(RuleInfo rule, FactHandle fact) {
    Noted noted = doubts.isEmpty() ? null : doubts.get(new Key(rule.name(), "", List.of(fact)));
    return noted != null && noted.facts().get(0).equals(fact.getObject()) ? noted.failure() : null;
  }

  /** Notes a failure, which lasts for as long as all these facts do. */
  void fail(Failure failure, List<FactHandle> handles) {
    throwIfStopped();
    failures.put(
        new Key(failure.rule().name(), failure.where(), handles),
        new Noted(failure, factsOf(handles)));
  }

  /** Notes a failure on a match, or on the start of one. */
  void fail(RuleInfo rule, String where, Throwable cause, BaseTuple match) {
    List<FactHandle> handles = handlesOf(match);
    fail(new Failure(rule, where, cause, factsOf(handles), factsOf(handles)), handles);
  }

  public void noteDeleted(FactHandle fact) {
    deleted.add(fact);
  }

  /** Those that still stand. Call it when the rules have finished firing. */
  public List<Failure> failures() {
    Predicate<Map.Entry<Key, Noted>> over =
        each ->
            each.getKey().handles().stream().anyMatch(deleted::contains)
                || !factsOf(each.getKey().handles()).equals(each.getValue().facts());
    failures.entrySet().removeIf(over);
    doubts.entrySet().removeIf(over);
    deleted.clear();
    return Stream.concat(failures.values().stream(), doubts.values().stream())
        .map(Noted::failure)
        .toList();
  }

  static List<FactHandle> handlesOf(BaseTuple match) {
    List<FactHandle> handles = new ArrayList<>();
    for (BaseTuple each = match; each != null; each = each.getParent()) {
      if (each.getFactHandle() != null && each.getFactHandle().getObject() != null) {
        handles.add(each.getFactHandle());
      }
    }
    return handles;
  }

  static List<Object> factsOf(List<FactHandle> handles) {
    return handles.stream().map(FactHandle::getObject).toList();
  }
}
