package io.taintwise.simulation;

import io.taintwise.engine.Action;
import io.taintwise.engine.Decision;
import io.taintwise.engine.DecisionKey;
import io.taintwise.fact.derived.plan.BypassedBudget;
import io.taintwise.fact.object.Template;
import io.taintwise.fact.object.Workload;
import io.taintwise.fact.outcome.Warning;
import io.taintwise.fact.value.Ref;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What comes of a fleet when it is played forward.
 *
 * @param evictions those that happen, each at its real time, and those decided for after the end
 * @param moves of the evicted workloads, of those that waited for a place, and of the templates
 *     asked about
 * @param unreplaced the evicted pods that are not made again, with the reason
 * @param fitNowhere those of them that no node could take
 * @param settled the evictions that were carried out, or that are the next turn of a loop
 * @param caveats what was not checked when workloads landed
 * @param sawAdvice a stock controller would have overruled some Hold or Keep
 * @param cutOffAt when it was given up as too much work; null if it was not
 */
public record Forecast(
    Map<DecisionKey, Decision> evictions,
    Map<Move.Key, Move> moves,
    Map<Ref, String> unreplaced,
    Set<Ref> fitNowhere,
    Map<Ref, Setback> setbacks,
    List<BypassedBudget> budgets,
    Set<DecisionKey> settled,
    Set<Warning> caveats,
    boolean sawAdvice,
    @Nullable Instant cutOffAt) {

  public static final Duration USUAL_LENGTH = Duration.ofDays(7);

  public static final Forecast NOTHING =
      new Forecast(
          Map.of(), Map.of(), Map.of(), Set.of(), Map.of(), List.of(), Set.of(), Set.of(), false,
          null);

  /** Who carries out the evictions. */
  public enum Actor {
    /** As taintwise decides, so every Hold and Keep binds. */
    TAINTWISE,
    /** The stock controllers that still run, which pass over what is only advisory. */
    STOCK_CONTROLLERS
  }

  /**
   * Where a forecast starts from: what the change under test did, beside altering the facts.
   *
   * @param downBefore the targets that were down before it
   * @param removed the targets that it took away
   * @param templates those that it added or altered, which land at the end
   * @param workloads as it left them
   * @param followed what is followed of all that is under way at the start; null for all of it
   */
  public record Start(
      Set<Ref> downBefore,
      Set<Ref> removed,
      List<Template> templates,
      WorkloadIndex workloads,
      @Nullable Followed followed) {

    /** For a change that only edits targets. */
    public static Start of(Set<Ref> downBefore, WorkloadIndex workloads) {
      return new Start(downBefore, Set.of(), List.of(), workloads, null);
    }

    public Start following(Followed only) {
      return new Start(downBefore, removed, templates, workloads, only);
    }
  }

  /**
   * The decisions, and the workloads waiting for a place, that a forecast is limited to, out of all
   * that are under way at its start.
   */
  public record Followed(List<DecisionKey> decisions, List<Workload> unplaced) {}

  /** The Holds and Keeps that remain in the fleet that this has just played forward. */
  public List<Decision> remainingHoldsAndKeeps(Simulation fleet) {
    Stream<Decision> stops = fleet.state().decisions().filter(Forecast::isHoldOrKeep);
    return stops.filter(each -> !settled.contains(each.key())).sorted().toList();
  }

  public static boolean isHoldOrKeep(Decision decision) {
    return decision.action() == Action.HOLD || decision.action() == Action.KEEP;
  }

  /** Plays the fleet forward from its present, and leaves it at the end. */
  public static Forecast of(Simulation fleet, Start start, Duration length, Actor actor) {
    return new Forecaster(fleet, start, length, actor).run();
  }
}
