package io.taintwise.fact.policy;

import java.util.List;

/**
 * One entry of a policy's {@code addOnConditions} or {@code removeOnConditions}. Equal ones are one
 * fact.
 */
public record ConditionTest(String type, String operator, List<String> statuses) {
  @Override
  public String toString() {
    return type + " " + operator + " " + statuses;
  }
}
