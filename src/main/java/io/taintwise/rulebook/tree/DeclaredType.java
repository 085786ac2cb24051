package io.taintwise.rulebook.tree;

import java.util.LinkedHashMap;
import java.util.Map;

/**
 * A type of fact that an author declares. Its fields are added once all names are known, since they
 * may name each other.
 */
public final class DeclaredType {
  private final String name;
  private final Map<String, ValueType> fields = new LinkedHashMap<>();

  public DeclaredType(String name) {
    this.name = name;
  }

  public String name() {
    return name;
  }

  /** In the order in which {@code new} takes them. */
  public Map<String, ValueType> fields() {
    return fields;
  }

  @Override
  public String toString() {
    return name;
  }
}
