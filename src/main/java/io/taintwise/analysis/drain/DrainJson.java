package io.taintwise.analysis.drain;

import io.taintwise.analysis.plan.PlanJson;
import io.taintwise.fact.value.Ref;
import io.taintwise.report.Json;
import io.taintwise.report.WarningJson;
import java.time.Instant;
import java.util.List;
import java.util.function.Function;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/** A {@link Drain} as an answer. */
@Schema(name = "Drain")
public record DrainJson(
    Instant now,
    String revision,
    boolean rolling,
    @Schema(description = "The line that the text form opens with.") String verdict,
    List<WaveJson> waves,
    @Schema(description = "Why the other targets are in no wave.") List<Drain.Blocked> blocked,
    @Schema(description = "Applications that are Ready nowhere else.") List<Drain.Loss> interrupted,
    List<Drain.Loss> dataLost,
    List<String> notes,
    List<WarningJson> warnings) {

  /** Targets that can be drained at once. */
  @Schema(name = "Wave")
  public record WaveJson(
      List<Ref> targets,
      List<PlanJson.LandingJson> landings,
      @Schema(description = "Its only target is drained step by step.") boolean slow,
      @Schema(description = "Why it is slow.") @Nullable String reason,
      @Schema(description = "The workloads that may leave a slow target together.")
          @Nullable List<List<Ref>> steps,
      @Schema(description = "The least time before the next wave or step.")
          @Nullable Long pauseSeconds) {}

  public static DrainJson of(Drain drain) {
    return new DrainJson(
        drain.now(),
        drain.revision(),
        drain.rolling(),
        DrainReport.verdict(drain),
        drain.waves().stream().map(DrainJson::of).toList(),
        drain.blocked(),
        drain.interrupted(),
        drain.dataLost(),
        drain.notes(),
        WarningJson.all(drain.warnings()));
  }

  private static WaveJson of(Drain.Wave wave) {
    boolean slow = !wave.slow().isEmpty();
    Function<List<Drain.Mover>, List<Ref>> refs =
        step -> step.stream().map(each -> each.workload().ref()).toList();
    return new WaveJson(
        wave.targets(),
        wave.landings().stream().map(PlanJson.LandingJson::of).toList(),
        slow,
        Json.unlessEmpty(String.join("; ", wave.slow())),
        slow ? wave.steps().stream().map(refs).toList() : null,
        wave.pause() == null ? null : (Long) wave.pause().length().toSeconds());
  }
}
