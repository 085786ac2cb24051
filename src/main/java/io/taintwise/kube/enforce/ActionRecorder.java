package io.taintwise.kube.enforce;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.taintwise.engine.Action;
import io.taintwise.engine.Decision;
import io.taintwise.fact.value.Ref;
import io.taintwise.kube.ApiReply;
import io.taintwise.kube.ApiServer;
import io.taintwise.kube.Permission;
import io.taintwise.problem.Refusal;
import io.taintwise.report.Json;
import io.taintwise.service.Log;
import io.taintwise.service.state.Fleet;
import io.taintwise.service.store.Event;
import java.time.Instant;
import java.time.InstantSource;
import java.time.temporal.ChronoUnit;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Records each action and failure in the event log, the metrics, and the API server's Events. */
public final class ActionRecorder {
  /** The labels of one action counter. {@code result} is done, deferred or failed. */
  public record Tally(Action action, String result) {}

  /** A Kubernetes Event. */
  record Notice(boolean normal, String reason, String message, String component) {
    Notice(boolean normal, String reason, String message) {
      this(normal, reason, message, "taintwise");
    }
  }

  private record Outcome(String result, @Nullable String message) {}

  private record Published(String name, int count) {}

  private static final int LONGEST_MESSAGE = 1000;
  private static final int MOST_REPEATABLE = 4096;

  private final ApiServer server;
  private final Fleet fleet;
  private final InstantSource clock;
  private final Map<Tally, Long> counts = new ConcurrentHashMap<>();
  private volatile String lastComplaint = "";

  /** The last Events of failures, so that a retry counts on the same one. */
  private final Map<List<Object>, Published> repeatable = new LinkedHashMap<>();

  ActionRecorder(ApiServer server, Fleet fleet, InstantSource clock) {
    this.server = server;
    this.fleet = fleet;
    this.clock = clock;
    for (Action action : List.of(Action.ADD_TAINT, Action.REMOVE_TAINT, Action.EVICT)) {
      List.of("done", "failed").forEach(result -> counts.put(new Tally(action, result), 0L));
    }
    counts.put(new Tally(Action.EVICT, "deferred"), 0L);
  }

  Map<Tally, Long> counts() {
    return Map.copyOf(counts);
  }

  void done(Decision decision) {
    log(Event.Type.ACTED, decision, "done", "");
    Log.info(inWords(decision) + ": " + decision.origin().reason());
  }

  void deferred(Decision decision, String why) {
    log(Event.Type.ACTION_FAILED, decision, "deferred", why);
  }

  void failed(Decision decision, String why) {
    log(Event.Type.ACTION_FAILED, decision, "failed", why);
    Log.warn(inWords(decision) + " failed: " + why);
  }

  private static String inWords(Decision decision) {
    String what =
        decision.workload() == null ? decision.taint() + " on " : decision.workload() + " from ";
    return decision.action() + " " + what + decision.target();
  }

  private void log(Event.Type type, Decision decision, String result, String message) {
    counts.merge(new Tally(decision.action(), result), 1L, Long::sum);
    Outcome outcome = new Outcome(result, Json.unlessEmpty(message));
    fleet.log(Event.about(type, decision, clock.instant()).with(outcome));
  }

  /** An Event that cannot be written is no reason to stop. */
  synchronized void publish(Ref about, String uid, Notice notice) {
    String namespace = about.namespace().isEmpty() ? "default" : about.namespace();
    Instant now = clock.instant().truncatedTo(ChronoUnit.SECONDS);
    ObjectNode event =
        Json.object()
            .put("apiVersion", "v1")
            .put("kind", "Event")
            .put("type", notice.normal() ? "Normal" : "Warning")
            .put("reason", notice.reason())
            .put("message", StringUtils.left(notice.message(), LONGEST_MESSAGE))
            .put("reportingComponent", "taintwise")
            .put("firstTimestamp", now.toString())
            .put("lastTimestamp", now.toString())
            .put("count", 1);
    event.putObject("metadata").put("generateName", "taintwise-");
    event.putObject("source").put("component", notice.component());
    event
        .putObject("involvedObject")
        .put("apiVersion", ApiServer.kindOf(about).servedVersion())
        .put("kind", ApiServer.kindOf(about).name())
        .put("namespace", about.namespace())
        .put("name", about.name())
        .put("uid", uid);
    String path = "/api/v1/namespaces/" + ApiServer.encoded(namespace) + "/events";
    List<Object> key = List.of(about, uid, notice.reason());
    try {
      if (!repeat(key, path, event)) {
        ApiReply reply =
            server.create(new Permission("create", "", "events"), path, event).succeeded();
        if (!notice.normal()) {
          repeatable.put(key, new Published(reply.json().at("/metadata/name").asText(), 1));
        }
        if (repeatable.size() > MOST_REPEATABLE) {
          repeatable.remove(repeatable.keySet().iterator().next());
        }
      }
    } catch (Refusal unwritten) {
      String complaint = "an Event was not recorded: " + unwritten.getMessage();
      if (!complaint.equals(lastComplaint)) {
        Log.warn(complaint);
      }
      lastComplaint = complaint;
    }
  }

  /** False if there is no such Event yet, or it has expired. */
  private boolean repeat(List<Object> key, String path, ObjectNode event) {
    Published earlier =
        repeatable.computeIfPresent(key, (same, was) -> new Published(was.name(), was.count() + 1));
    if (earlier == null) {
      return false;
    }
    ObjectNode patch =
        event.deepCopy().retain("message", "lastTimestamp").put("count", earlier.count());
    String named = path + "/" + ApiServer.encoded(earlier.name());
    ApiReply reply = server.patch(new Permission("patch", "", "events"), named, patch);
    if (reply.status() == 404) {
      return false;
    }
    reply.succeeded();
    return true;
  }
}
