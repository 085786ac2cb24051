package io.taintwise.analysis.replay;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import io.taintwise.engine.Action;
import io.taintwise.engine.Decision;
import io.taintwise.engine.DecisionKey;
import io.taintwise.engine.Evaluation;
import io.taintwise.fact.object.Occupied;
import io.taintwise.fact.outcome.Warning;
import io.taintwise.fact.value.Times;
import io.taintwise.manifest.ManifestObject;
import io.taintwise.report.DecisionJson;
import io.taintwise.simulation.Forecast;
import io.taintwise.simulation.Simulation;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The taints that a playback adds and removes, and the evictions that fall due in it. */
public final class Timeline implements Playback.Observer {
  /**
   * A taint that was added or removed, or an eviction that fell due or is still to come.
   *
   * @param overtaken its workload left by other means before the deadline
   */
  public record Outcome(Instant at, boolean overtaken, DecisionJson decision) {}

  private final List<Outcome> outcomes = new ArrayList<>();
  private final Set<String> done = new HashSet<>();
  private final Map<String, Decision> coming = new HashMap<>();
  private final Map<DecisionKey, String> stops = new HashMap<>();
  private final Set<Warning> ruleErrors = new TreeSet<>();
  private Instant nextDeadline = Instant.MAX;

  @Override
  public void decided(Simulation fleet, List<Evaluation.Change> changes, boolean anew) {
    Instant now = fleet.now();
    for (Evaluation.Change change : changes) {
      Set<String> standing = change.after().stream().map(Decision::id).collect(toSet());
      if (anew) {
        done.retainAll(standing);
        coming.clear();
      }
      change.before().stream()
          .filter(each -> !standing.contains(each.id()))
          .forEach(each -> withdraw(each, fleet));
      change.after().forEach(each -> note(each, now));
    }
    if (!now.isBefore(nextDeadline)) {
      nextDeadline = Instant.MAX;
      List.copyOf(coming.values()).forEach(each -> note(each, now));
    }
    if (!changes.isEmpty()) {
      fleet.state().ruleErrors().forEach(each -> ruleErrors.add(each.warning()));
    }
  }

  private void withdraw(Decision decision, Simulation fleet) {
    done.remove(decision.id());
    ManifestObject workload = fleet.get(decision.subject());
    if (coming.remove(decision.id()) != null
        && (workload == null
            || !workload.uid().equals(decision.uid())
            || !workload.facts().contains(new Occupied(decision.target())))) {
      outcomes.add(
          new Outcome(requireNonNull(decision.at()), true, DecisionJson.of(decision, fleet.now())));
    }
  }

  private void note(Decision decision, Instant now) {
    if (Forecast.isHoldOrKeep(decision)) {
      String advice = decision.advisory() ? " (only advice: a stock controller goes ahead)" : "";
      stops.put(decision.key(), decision.origin().reason() + advice);
    } else if (decision.action() == Action.EVICT && !decision.isDue(now)) {
      done.remove(decision.id());
      coming.put(decision.id(), decision);
      nextDeadline = Times.earlier(nextDeadline, decision.at());
    } else if (done.add(decision.id())) {
      coming.remove(decision.id());
      outcomes.add(new Outcome(now, false, DecisionJson.of(decision, now)));
    }
  }

  /** By time. */
  public List<Outcome> outcomes() {
    List<Outcome> all = new ArrayList<>(outcomes);
    for (Decision each : coming.values()) {
      all.add(new Outcome(requireNonNull(each.at()), false, DecisionJson.of(each, Instant.MIN)));
    }
    all.sort(comparing(Outcome::at).thenComparing(each -> each.decision().id()));
    return all;
  }

  /** Why it was last held or kept, or null. */
  @Nullable String stopOf(DecisionJson decision) {
    return stops.get(new DecisionKey(decision.target(), decision.workload()));
  }

  Set<Warning> ruleErrors() {
    return ruleErrors;
  }
}
