package io.taintwise.report;

import io.taintwise.engine.Decision;
import java.time.Instant;
import org.eclipse.microprofile.openapi.annotations.media.Schema;

/** How many evictions are due and coming, and how many Holds and Keeps there are. */
@Schema(name = "Counts")
public record DecisionCounts(long due, long coming, long held, long kept) {
  public static final DecisionCounts NONE = new DecisionCounts(0, 0, 0, 0);

  public static DecisionCounts of(Decision decision, Instant now) {
    return switch (decision.action()) {
      case EVICT ->
          decision.isDue(now) ? new DecisionCounts(1, 0, 0, 0) : new DecisionCounts(0, 1, 0, 0);
      case HOLD -> new DecisionCounts(0, 0, 1, 0);
      case KEEP -> new DecisionCounts(0, 0, 0, 1);
      case ADD_TAINT, REMOVE_TAINT -> NONE;
    };
  }

  public DecisionCounts plus(DecisionCounts other) {
    return new DecisionCounts(
        due + other.due, coming + other.coming, held + other.held, kept + other.kept);
  }

  public long evictions() {
    return due + coming;
  }
}
