package io.taintwise.analysis.plan;

import io.taintwise.engine.Result;
import io.taintwise.fact.value.Ref;
import io.taintwise.simulation.Forecast;
import io.taintwise.simulation.Simulation;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Set;

/**
 * A fleet without the change: what is decided now, and what comes of that.
 *
 * @param length how far it was played forward
 * @param down the targets on which nothing is Ready
 * @param decided as taintwise decides
 * @param real with the stock controllers that still run
 */
public record Baseline(
    Result today, Duration length, Set<Ref> down, Forecast decided, Forecast real) {
  /** Leaves the simulation at its last checkpoint. */
  public static Baseline of(Simulation fleet, Duration length) {
    Result today = fleet.state().result(List.of());
    Forecast.Start start = new Forecast.Start(fleet.downTargets(), Set.of(), List.of());
    Forecast decided = Forecast.of(fleet, start, length, Forecast.Actor.TAINTWISE);
    fleet.rollBack();
    Forecast real = decided;
    if (decided.sawAdvice()) {
      real = Forecast.of(fleet, start, length, Forecast.Actor.STOCK_CONTROLLERS);
      fleet.rollBack();
    }
    return new Baseline(today, length, start.downBefore(), decided, real);
  }

  /** The same, for comparison with a change that is played forward this far. */
  public Baseline lasting(Duration other) {
    return new Baseline(today, other, down, decided, real);
  }

  /** For rules that fail, and so decide nothing. */
  public static Baseline ofNothing(Instant now, String revision) {
    return new Baseline(
        new Result(now, revision, List.of(), List.of(), List.of(), List.of()),
        Forecast.USUAL_LENGTH,
        Set.of(),
        Forecast.NOTHING,
        Forecast.NOTHING);
  }
}
