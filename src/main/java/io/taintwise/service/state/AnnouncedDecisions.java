package io.taintwise.service.state;

import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.JsonNode;
import io.taintwise.engine.Action;
import io.taintwise.engine.Decision;
import io.taintwise.engine.DecisionKey;
import io.taintwise.fact.value.Ref;
import io.taintwise.fact.value.Times;
import io.taintwise.service.store.Event;
import io.taintwise.service.store.Store;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;

/** The decisions as the event log last described them, which outlive the rules that made them. */
final class AnnouncedDecisions {
  /** When each was to go: an eviction at its deadline, a Hold or Keep at its end. */
  private final Map<DecisionKey, Instant> times = new HashMap<>();

  AnnouncedDecisions(Store store) {
    for (String text : store.announced().values()) {
      JsonNode decision = Event.parse(text);
      boolean evicts = decision.path("action").asText().equals(Action.EVICT.toString());
      String time = decision.path(evicts ? "at" : "until").asText();
      if (!time.isEmpty()) {
        Ref workload =
            decision.has("workload") ? Ref.parse(decision.get("workload").asText()) : null;
        Ref target = Ref.parse(decision.path("target").asText());
        times.merge(new DecisionKey(target, workload), Instant.parse(time), Times::earlier);
      }
    }
  }

  /** The workloads that were to be evicted at a known time. */
  Set<DecisionKey> evictions() {
    return times.keySet().stream().filter(key -> key.workload() != null).collect(toSet());
  }

  /** Whether this eviction was to come anyway, by itself or from a taint whose delay is over. */
  boolean foresaw(Decision eviction, Instant now) {
    Instant own = times.get(eviction.key());
    Instant taint = times.get(DecisionKey.of(eviction.target()));
    return (own != null && !(eviction.isDue(now) && own.isAfter(now)))
        || (taint != null && !taint.isAfter(now));
  }
}
