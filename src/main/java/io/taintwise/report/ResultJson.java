package io.taintwise.report;

import io.taintwise.engine.Result;
import io.taintwise.engine.placement.Placement;
import io.taintwise.fact.value.Ref;
import java.time.Instant;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.stream.Stream;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/** The result of an evaluation as an answer. */
@Schema(
    name = "Result",
    requiredProperties = {
      "now",
      "revision",
      "targets",
      "decisions",
      "placements",
      "warnings",
      "doubts"
    })
public record ResultJson(
    Instant now,
    String revision,
    List<TargetJson> targets,
    List<DecisionJson> decisions,
    List<PlacementJson> placements,
    List<WarningJson> warnings,
    List<DoubtJson> doubts,
    @Schema(description = "With a filter or a page, how many decisions match.")
        @Nullable Integer total) {

  /** Workloads that are blocked from the same targets. */
  @Schema(name = "Placement")
  public record PlacementJson(List<Ref> workloads, List<BlockedJson> blocked) {}

  public static ResultJson of(Result result) {
    // Many placements share their entries, and there can be millions.
    IdentityHashMap<Placement.Blocked, BlockedJson> shared = new IdentityHashMap<>();
    List<PlacementJson> placements = new ArrayList<>();
    for (Placement placement : result.placements()) {
      Stream<BlockedJson> blocked =
          placement.blocked().stream().map(each -> shared.computeIfAbsent(each, BlockedJson::of));
      placements.add(new PlacementJson(placement.workloads(), blocked.toList()));
    }
    List<TargetJson> targets = result.targets().stream().map(TargetJson::of).toList();
    List<DecisionJson> decisions = DecisionJson.all(result.decisions(), result.now());
    List<WarningJson> warnings = WarningJson.all(result.warnings());
    return new ResultJson(
        result.now(),
        result.revision(),
        targets,
        decisions,
        placements,
        warnings,
        DoubtJson.all(result.doubts()),
        null);
  }
}
