package io.taintwise.simulation;

import io.taintwise.engine.DecisionKey;
import io.taintwise.fact.value.Ref;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** When replicas stop and start being Ready in a forecast. */
final class ReadyLog {
  /**
   * A workload gains Ready replicas on a target, or with a negative number loses some.
   *
   * @param unasked a NoExecute eviction causes it, which asks no budget
   */
  record ReadyChange(Instant at, Ref workload, Ref target, long replicas, boolean unasked) {}

  private final Duration startup;
  private final List<ReadyChange> changes = new ArrayList<>();
  private final Map<DecisionKey, ReadyChange> starting = new HashMap<>();

  ReadyLog(Duration startup) {
    this.startup = startup;
  }

  List<ReadyChange> changes() {
    return changes;
  }

  Instant readyAt(Instant landed) {
    return landed.plus(startup);
  }

  void start(Ref workload, Ref target, long replicas, Instant landed) {
    ReadyChange change = new ReadyChange(readyAt(landed), workload, target, replicas, false);
    changes.add(change);
    starting.put(new DecisionKey(target, workload), change);
  }

  /** Replicas that are still starting never become Ready. */
  void stop(Ref workload, Ref target, long replicas, Instant at, boolean unasked) {
    ReadyChange coming = starting.remove(new DecisionKey(target, workload));
    long unready =
        coming != null && coming.at().isAfter(at) ? Math.min(replicas, coming.replicas()) : 0;
    if (coming != null && unready > 0) {
      changes.add(new ReadyChange(coming.at(), workload, target, -unready, false));
    }
    if (replicas > unready) {
      changes.add(new ReadyChange(at, workload, target, unready - replicas, unasked));
    }
  }
}
