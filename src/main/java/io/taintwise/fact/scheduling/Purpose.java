package io.taintwise.fact.scheduling;

/** Why a workload is being placed. */
public enum Purpose {
  /** To see what the real scheduler would do. */
  SCHEDULING,
  /** To see whether it has somewhere to stay, for a guard with {@code requireDestination}. */
  DESTINATION,
  /**
   * To see what the descheduler's {@code nodeFit} would find, which checks less than the scheduler.
   */
  NODE_FIT
}
