package io.taintwise.rulebook.tree;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A fact of a type that an author declares. Two are equal if all their fields are. */
public record DeclaredFact(DeclaredType type, List<@Nullable Object> values) {
  /** The name that a rule matches a fact by. */
  public static String typeNameOf(Object fact) {
    return fact instanceof DeclaredFact declared
        ? declared.type.name()
        : fact.getClass().getSimpleName();
  }

  public Map<String, @Nullable Object> fields() {
    Map<String, @Nullable Object> fields = new LinkedHashMap<>();
    type.fields().keySet().forEach(name -> fields.put(name, values.get(fields.size())));
    return fields;
  }

  @Override
  public String toString() {
    return type.name() + fields();
  }
}
