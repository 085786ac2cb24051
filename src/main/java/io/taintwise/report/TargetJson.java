package io.taintwise.report;

import io.taintwise.engine.Result;
import io.taintwise.fact.value.Ref;
import java.util.List;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/** A target and its taints in an answer. */
@Schema(name = "Target")
public record TargetJson(
    Ref target,
    @Schema(description = "For clusters.") @Nullable String message,
    List<TaintJson> taints) {
  public static TargetJson of(Result.TargetState state) {
    return new TargetJson(
        state.target().ref(),
        state.message(),
        state.taints().stream().map(each -> TaintJson.of(each.taint(), each.timeAdded())).toList());
  }
}
