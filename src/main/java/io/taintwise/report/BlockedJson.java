package io.taintwise.report;

import io.taintwise.engine.placement.Placement;
import io.taintwise.fact.value.Ref;
import java.util.List;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/** Targets that one taint or barrier blocks, in an answer. */
@Schema(name = "Blocked")
public record BlockedJson(
    @Nullable TaintJson taint, List<Ref> targets, String rule, String reason) {
  public static BlockedJson of(Placement.Blocked blocked) {
    TaintJson taint = blocked.taint() == null ? null : TaintJson.of(blocked.taint());
    return new BlockedJson(taint, blocked.targets(), blocked.rule(), blocked.reason());
  }
}
