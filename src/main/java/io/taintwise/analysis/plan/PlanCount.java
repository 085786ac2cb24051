package io.taintwise.analysis.plan;

/**
 * The counts that gates look at. A plan's answer has each in a header, so that a client can gate on
 * any format.
 */
public enum PlanCount {
  EVICTIONS(PlanCount.EVICTIONS_HEADER),
  PENDING(PlanCount.PENDING_HEADER),
  LOST(PlanCount.LOST_HEADER),
  WARNINGS(PlanCount.WARNINGS_HEADER);

  public static final String EVICTIONS_HEADER = "Taintwise-Evictions-Added";
  public static final String PENDING_HEADER = "Taintwise-Left-Pending";
  public static final String LOST_HEADER = "Taintwise-Applications-Lost";

  public static final String WARNINGS_HEADER = "Taintwise-Object-Warnings";

  private final String header;

  PlanCount(String header) {
    this.header = header;
  }

  public String header() {
    return header;
  }

  /** An eviction that was not followed to its end may be any of the three. */
  public long of(Plan plan) {
    return switch (this) {
      case EVICTIONS -> plan.evictionsToGate();
      case PENDING -> plan.impact().leftPending() + plan.unfollowed();
      case LOST -> plan.impact().lost() + plan.unfollowed();
      case WARNINGS -> plan.warnings().stream().filter(each -> !each.object().isEmpty()).count();
    };
  }
}
