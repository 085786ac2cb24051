package io.taintwise.fact.policy;

import io.taintwise.fact.value.Names;

/**
 * One entry of a descheduler profile's {@code excludedTaints} or {@code includedTaints}.
 *
 * @param list the name of that list
 * @param field the entry's path in the policy
 */
public record TaintListEntry(String list, String field, String text) {
  /** Whether it is a valid {@code key}, or {@code key=value} with a value. */
  public boolean wellFormed() {
    String[] pair = text.split("=", 2);
    return Names.isKey(pair[0])
        && (pair.length == 1 || (!pair[1].isEmpty() && Names.isValue(pair[1])));
  }
}
