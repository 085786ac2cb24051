package io.taintwise.report;

import io.taintwise.engine.Result;
import io.taintwise.engine.placement.Placement;
import io.taintwise.fact.value.Ref;
import java.time.Instant;
import java.util.IdentityHashMap;
import java.util.List;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/** The result of an evaluation as an answer. */
@Schema(
    name = "Result",
    requiredProperties = {"now", "revision", "targets", "decisions", "placements", "warnings"})
public record ResultJson(
    Instant now,
    String revision,
    List<TargetJson> targets,
    List<DecisionJson> decisions,
    List<PlacementJson> placements,
    List<WarningJson> warnings,
    @Schema(description = "With a filter or a page, how many decisions match.")
        @Nullable Integer total) {

  /** Workloads that are blocked from the same targets. */
  @Schema(name = "Placement")
  public record PlacementJson(List<Ref> workloads, List<BlockedJson> blocked) {}

  public static ResultJson of(Result result) {
    // Many placements share their entries, and there can be millions.
    IdentityHashMap<Placement.Blocked, BlockedJson> shared = new IdentityHashMap<>();
    return new ResultJson(
        result.now(),
        result.revision(),
        result.targets().stream().map(TargetJson::of).toList(),
        DecisionJson.all(result.decisions(), result.now()),
        result.placements().stream()
            .map(
                each ->
                    new PlacementJson(
                        each.workloads(),
                        each.blocked().stream()
                            .map(blocked -> shared.computeIfAbsent(blocked, BlockedJson::of))
                            .toList()))
            .toList(),
        WarningJson.all(result.warnings()),
        null);
  }
}
