package io.taintwise.fact.policy;

/** A number of targets or pods, or a percentage of them. */
public record Share(long amount, boolean percent) {
  /** How many that is of the total, rounded down. */
  public long of(long total) {
    return percent ? total * amount / 100 : amount;
  }

  public long roundedUpOf(long total) {
    return percent ? (total * amount + 99) / 100 : amount;
  }

  @Override
  public String toString() {
    return amount + (percent ? "%" : "");
  }
}
