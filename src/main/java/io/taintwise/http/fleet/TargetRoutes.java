package io.taintwise.http.fleet;

import static java.util.Comparator.comparing;
import static java.util.Comparator.nullsLast;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import io.taintwise.analysis.plan.ZoneRoom;
import io.taintwise.engine.Decision;
import io.taintwise.engine.Evaluation;
import io.taintwise.engine.Result;
import io.taintwise.fact.derived.taints.Tainted;
import io.taintwise.fact.object.Cluster;
import io.taintwise.fact.object.Target;
import io.taintwise.fact.value.Effect;
import io.taintwise.fact.value.Ref;
import io.taintwise.http.RunningService;
import io.taintwise.http.request.DecisionFilter;
import io.taintwise.http.request.Paging;
import io.taintwise.http.request.When;
import io.taintwise.report.DecisionCounts;
import io.taintwise.report.TargetJson;
import jakarta.inject.Inject;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.QueryParam;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.eclipse.microprofile.openapi.annotations.parameters.Parameter;
import org.jspecify.annotations.Nullable;

/** The targets by zone, worst first, with counts of their decisions. */
@Path("/v1/targets")
public final class TargetRoutes {

  private static final String NO_ZONE = "-";
  private static final List<Effect> WORST_FIRST =
      List.of(Effect.NO_EXECUTE, Effect.NO_SCHEDULE, Effect.PREFER_NO_SCHEDULE);

  /** The kinds that carry taints. */
  public enum TargetKind {
    Node,
    Cluster
  }

  /** The answer. */
  public record Zones(Instant now, String revision, List<ZoneJson> zones) {}

  /** The targets of one kind in one zone. */
  @Schema(name = "Zone")
  public record ZoneJson(
      String kind,
      String zone,
      @Schema(description = "The TARGETS that name this zone in a plan.") List<String> selectors,
      int total,
      long tainted,
      DecisionCounts counts,
      List<CountedTarget> targets) {}

  /** A target, the worst effect among its taints, and its decisions. */
  public record CountedTarget(
      @JsonUnwrapped TargetJson state, @Nullable Effect worst, DecisionCounts counts) {}

  private record Group(String kind, String zone) {
    static Group of(Target target) {
      String zone = target.labels().getOrDefault(ZoneRoom.ZONE_LABEL, "");
      if (target instanceof Cluster cluster) {
        zone = cluster.zones().isEmpty() ? cluster.region() : String.join(",", cluster.zones());
      }
      return new Group(target.ref().kind(), zone);
    }
  }

  private record Reading(
      Instant now,
      String revision,
      List<Result.TargetState> targets,
      Map<Ref, DecisionCounts> counts) {
    static Reading of(Evaluation evaluation, DecisionFilter filter) {
      Instant now = evaluation.now();
      Map<Ref, DecisionCounts> counts = new HashMap<>();
      for (Decision each : filter.wanted(evaluation).toList()) {
        counts.merge(each.target(), DecisionCounts.of(each, now), DecisionCounts::plus);
      }
      return new Reading(now, evaluation.rules().revision(), evaluation.targets(), counts);
    }
  }

  @Inject RunningService running;

  @GET
  @Operation(
      operationId = "targets",
      summary = "The targets by zone, worst first",
      description = "Offset and limit apply within each zone.")
  public Zones targets(
      @BeanParam DecisionFilter filter,
      @QueryParam("kind") @Nullable TargetKind kind,
      @Parameter(description = "`-` for the targets with none.") @QueryParam("zone")
          @Nullable String zone,
      @BeanParam Paging page,
      @BeanParam When when) {
    Reading reading = running.read(when, evaluation -> Reading.of(evaluation, filter));
    Map<Group, List<CountedTarget>> groups =
        new TreeMap<>(comparing(Group::kind).thenComparing(Group::zone));
    for (Result.TargetState state : reading.targets()) {
      Group group = Group.of(state.target());
      DecisionCounts counts = reading.counts().get(state.target().ref());
      if ((counts != null || filter.wants(state))
          && (kind == null || kind.name().equals(group.kind()))
          && (zone == null || group.zone().equals(zone.equals(NO_ZONE) ? "" : zone))) {
        Effect worst =
            state.taints().stream()
                .map(Tainted::effect)
                .min(comparing(WORST_FIRST::indexOf))
                .orElse(null);
        DecisionCounts own = requireNonNullElse(counts, DecisionCounts.NONE);
        groups
            .computeIfAbsent(group, first -> new ArrayList<>())
            .add(new CountedTarget(TargetJson.of(state), worst, own));
      }
    }
    List<ZoneJson> zones = new ArrayList<>();
    groups.forEach((group, targets) -> zones.add(zone(group, targets, page)));
    return new Zones(reading.now(), reading.revision(), zones);
  }

  private static ZoneJson zone(Group group, List<CountedTarget> targets, Paging page) {
    String label = ZoneRoom.ZONE_LABEL;
    String ofNodes =
        "Node[" + (group.zone().isEmpty() ? "!" + label : label + "=" + group.zone()) + "]";
    List<String> selectors =
        group.kind().equals("Node")
            ? List.of(ofNodes)
            : targets.stream().map(each -> each.state().target().toString()).toList();
    Comparator<CountedTarget> worstFirst =
        comparing(CountedTarget::worst, nullsLast(comparing(WORST_FIRST::indexOf)));
    return new ZoneJson(
        group.kind(),
        group.zone(),
        selectors,
        targets.size(),
        targets.stream().filter(each -> each.worst() != null).count(),
        targets.stream()
            .map(CountedTarget::counts)
            .reduce(DecisionCounts.NONE, DecisionCounts::plus),
        page.of(
            targets.stream().sorted(worstFirst.thenComparing(each -> -each.counts().evictions())),
            Long.MAX_VALUE));
  }
}
