package io.taintwise.http;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNullElse;

import io.taintwise.engine.Evaluation;
import io.taintwise.engine.Result;
import io.taintwise.fact.Cluster;
import io.taintwise.fact.Effect;
import io.taintwise.fact.Ref;
import io.taintwise.fact.Target;
import io.taintwise.report.Counts;
import io.taintwise.report.Json;
import io.taintwise.report.ResultJson;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.core.UriInfo;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The targets by zone, worst first, with counts of their decisions. */
@Path("/v1/targets")
public final class TargetsRoute {
  private static final String ZONE_LABEL = "topology.kubernetes.io/zone";
  private static final String NO_ZONE = "-";
  private static final List<Effect> WORST_FIRST =
      List.of(Effect.NO_EXECUTE, Effect.NO_SCHEDULE, Effect.PREFER_NO_SCHEDULE);

  private record Group(String kind, String zone) {
    static Group of(Target target) {
      return new Group(
          target.ref().kind(),
          target instanceof Cluster cluster
              ? (cluster.zones().isEmpty() ? cluster.region() : String.join(",", cluster.zones()))
              : target.labels().getOrDefault(ZONE_LABEL, ""));
    }
  }

  private record Entry(Result.TargetState state, Counts counts) {
    /** Past the end of {@link #WORST_FIRST} for a target with no taint. */
    int rank() {
      return state.taints().stream()
          .mapToInt(each -> WORST_FIRST.indexOf(each.effect()))
          .min()
          .orElse(WORST_FIRST.size());
    }
  }

  private record Reading(
      Instant now, String revision, List<Result.TargetState> targets, Map<Ref, Counts> counts) {}

  @GET
  public Response targets(@Context UriInfo uri) {
    Query query = new Query(uri, DecisionFilter.parametersAnd("kind", "zone", "offset", "limit"));
    DecisionFilter filter = DecisionFilter.of(query);
    String kind = query.text("kind");
    String zone = query.text("zone");
    if (!List.of("", "Node", "Cluster").contains(kind)) {
      throw Query.refused("kind", "must be Node or Cluster");
    }
    long offset = query.number("offset", 0, 0, Integer.MAX_VALUE);
    long limit = query.number("limit", Integer.MAX_VALUE, 0, Integer.MAX_VALUE);
    Reading reading = Server.completeFleet().read(evaluation -> read(evaluation, filter));
    Map<Group, List<Entry>> groups =
        new TreeMap<>(comparing(Group::kind).thenComparing(Group::zone));
    for (Result.TargetState state : reading.targets()) {
      Group group = Group.of(state.target());
      Counts counts = reading.counts().get(state.target().ref());
      if ((counts != null || filter.wants(state))
          && (kind.isEmpty() || kind.equals(group.kind()))
          && (zone.isEmpty() || group.zone().equals(zone.equals(NO_ZONE) ? "" : zone))) {
        groups
            .computeIfAbsent(group, first -> new ArrayList<>())
            .add(new Entry(state, requireNonNullElse(counts, new Counts())));
      }
    }
    return Answers.streamed(
        json ->
            json.put("now", reading.now())
                .put("revision", reading.revision())
                .each(
                    "zones",
                    groups.entrySet(),
                    (out, group) -> zone(out, group.getKey(), group.getValue(), offset, limit)));
  }

  private static Reading read(Evaluation evaluation, DecisionFilter filter) {
    Map<Ref, Counts> counts = new HashMap<>();
    evaluation
        .decisions()
        .filter(each -> filter.wants(each, evaluation.now()))
        .forEach(
            each ->
                counts
                    .computeIfAbsent(each.target(), first -> new Counts())
                    .add(each, evaluation.now()));
    return new Reading(
        evaluation.now(), evaluation.rules().revision(), evaluation.targets(), counts);
  }

  private static void zone(Json json, Group group, List<Entry> entries, long offset, long limit) {
    Counts counts = new Counts();
    entries.forEach(entry -> counts.add(entry.counts()));
    List<Entry> page =
        entries.stream()
            .sorted(comparing(Entry::rank).thenComparing(entry -> -entry.counts().evictions()))
            .skip(offset)
            .limit(limit)
            .toList();
    json.put("kind", group.kind())
        .put("zone", group.zone())
        .put(
            "selectors",
            group.kind().equals("Node")
                ? List.of(
                    "Node["
                        + (group.zone().isEmpty()
                            ? "!" + ZONE_LABEL
                            : ZONE_LABEL + "=" + group.zone())
                        + "]")
                : entries.stream().map(entry -> entry.state().target().ref()).toList())
        .put("total", entries.size())
        .put("tainted", entries.stream().filter(entry -> !entry.state().taints().isEmpty()).count())
        .object("counts", counts::write)
        .each(
            "targets",
            page,
            (out, entry) -> {
              ResultJson.target(out, entry.state());
              out.put(
                      "worst",
                      entry.rank() < WORST_FIRST.size() ? WORST_FIRST.get(entry.rank()) : null)
                  .object("counts", entry.counts()::write);
            });
  }
}
