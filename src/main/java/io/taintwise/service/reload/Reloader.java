package io.taintwise.service.reload;

import io.taintwise.problem.Problem;
import io.taintwise.problem.Refusal;
import io.taintwise.report.ProblemJson;
import io.taintwise.rulebook.RuleSet;
import io.taintwise.rulebook.Rulebook;
import io.taintwise.rulebook.Sources;
import io.taintwise.rulebook.lint.SelfUndoLint;
import io.taintwise.service.Log;
import io.taintwise.service.state.Fleet;
import io.taintwise.service.state.Transaction;
import io.taintwise.service.store.Event;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;

/**
 * Loads the rules and policies from disk into a fleet. A set that fails anywhere changes nothing.
 */
public final class Reloader {
  private final Fleet fleet;
  private final Rulebook rulebook;
  private final Supplier<Sources> disk;
  private final List<ReloadGate> gates;
  private final AtomicLong accepted = new AtomicLong();
  private final AtomicLong rejected = new AtomicLong();
  private volatile List<Problem> errors = List.of();

  public Reloader(Fleet fleet, Rulebook rulebook, Supplier<Sources> disk, List<ReloadGate> gates) {
    this.fleet = fleet;
    this.rulebook = rulebook;
    this.disk = disk;
    this.gates = gates;
  }

  /** Why the last reload was rejected; empty after a good one. */
  public List<Problem> errors() {
    return errors;
  }

  public long accepted() {
    return accepted.get();
  }

  public long rejected() {
    return rejected.get();
  }

  /** Returns why the reload was rejected, or nothing. Force also lets in what an upgrade added. */
  public synchronized List<Problem> reload(boolean force) {
    load(force);
    if (force && errors.isEmpty()) {
      fleet.write(Transaction::releaseWithheld);
    }
    return errors;
  }

  private void load(boolean force) {
    try {
      Sources sources = disk.get();
      if (sources.equals(fleet.rules().sources()) && errors.isEmpty()) {
        return;
      }
      RuleSet candidate = rulebook.load(sources);
      ReloadGate.only(ReloadGate.OnRules.class, gates).forEach(gate -> gate.admit(candidate));
      RuleTrial.run(
          fleet,
          candidate,
          ReloadGate.only(ReloadGate.OnFacts.class, gates),
          force,
          () -> errors = List.of());
      accepted.incrementAndGet();
      SelfUndoLint.of(candidate).errors().forEach(problem -> Log.warn(problem.toString()));
      Log.info("revision " + candidate.revision() + " is active");
    } catch (Refusal refusal) {
      reject(refusal.problems());
    } catch (OutOfMemoryError exhausted) {
      reject(
          List.of(
              Problem.of(
                  "the new rules ran out of memory on the facts held; `taintwise check` looks for joins that share no field")));
    }
  }

  private void reject(List<Problem> problems) {
    errors = problems;
    rejected.incrementAndGet();
    Log.error(
        "reload rejected ("
            + problems.size()
            + " error(s)); revision "
            + fleet.rules().revision()
            + " is still active",
        problems);
    fleet.log(Event.of(Event.Type.RELOAD_REJECTED, Map.of("errors", ProblemJson.all(problems))));
  }
}
