package io.taintwise.report;

import io.taintwise.engine.Decision;
import java.time.Instant;

/** How many evictions are due and coming, and how many Holds and Keeps there are. */
public final class Counts {
  private long due;
  private long coming;
  private long held;
  private long kept;

  public void add(Decision decision, Instant now) {
    switch (decision.action()) {
      case EVICT -> {
        due += decision.isDue(now) ? 1 : 0;
        coming += decision.isDue(now) ? 0 : 1;
      }
      case HOLD -> held++;
      case KEEP -> kept++;
      case ADD_TAINT, REMOVE_TAINT -> {}
    }
  }

  public void add(Counts other) {
    due += other.due;
    coming += other.coming;
    held += other.held;
    kept += other.kept;
  }

  public long evictions() {
    return due + coming;
  }

  public void write(Json json) {
    json.put("due", due).put("coming", coming).put("held", held).put("kept", kept);
  }
}
