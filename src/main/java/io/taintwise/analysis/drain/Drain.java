package io.taintwise.analysis.drain;

import static java.util.Comparator.comparing;

import io.taintwise.fact.derived.drain.DrainPause;
import io.taintwise.fact.object.Workload;
import io.taintwise.fact.outcome.Warning;
import io.taintwise.fact.value.Ref;
import io.taintwise.simulation.Move;
import io.taintwise.simulation.Targets;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/**
 * The order in which some targets can be drained, and what stands in the way of the others.
 *
 * @param cordonsAhead nodes of later waves may be cordoned early, since no rule evicts for a cordon
 * @param cordoned the targets that were cordoned to begin with
 */
public record Drain(
    Instant now,
    String revision,
    boolean rolling,
    List<Wave> waves,
    List<Blocked> blocked,
    List<Loss> interrupted,
    List<Loss> dataLost,
    boolean cordonsAhead,
    Set<Ref> cordoned,
    List<String> notes,
    List<Warning> warnings) {

  /** What drains a cluster. */
  public static final String CLUSTER_TAINT = "taintwise/drain:NoExecute";

  /** What is asked for. */
  public record Request(List<Targets> targets, boolean rolling, int maxParallel) {}

  /**
   * Targets that can be drained at once.
   *
   * @param slow why its only target must be drained step by step; empty if it need not
   * @param steps for a slow target, the workloads that may leave together
   * @param awaited the applications whose replacements must be Ready before the next wave
   */
  public record Wave(
      List<Ref> targets,
      List<Move> landings,
      List<String> slow,
      List<List<Mover>> steps,
      List<Awaited> awaited,
      @Nullable DrainPause pause) {}

  /**
   * A workload that leaves its target in one step of a wave. One that has {@code moved} in an
   * earlier wave has another name by now.
   */
  public record Mover(Workload workload, Ref application, boolean moved) {}

  /** An application, with the Ready replicas that it gets back. */
  public record Awaited(Ref application, long ready) {}

  /** One reason why a target cannot be drained. */
  @Schema(name = "DrainBlock")
  public record Blocked(Ref target, Ref workload, String rule, String reason, String cure) {
    static final Comparator<Blocked> ORDER =
        comparing(Blocked::target)
            .thenComparing(Blocked::workload)
            .thenComparing(Blocked::rule)
            .thenComparing(Blocked::reason);
  }

  /** What draining a target costs one workload. */
  @Schema(name = "DrainLoss")
  public record Loss(Ref target, Ref workload, String reason) {}

  public long blockedTargets() {
    return blocked.stream().map(Blocked::target).distinct().count();
  }
}
