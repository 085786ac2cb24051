package io.taintwise.rulebook.lint;

import static java.util.stream.Collectors.joining;

import io.taintwise.fact.object.ApiObject;
import io.taintwise.fact.value.Ref;
import io.taintwise.manifest.kinds.Kinds;
import io.taintwise.rulebook.tree.Expr;
import java.util.Map;
import java.util.Set;

/** Tells which kinds of object a value can be, or refer to. */
public final class ObjectKinds {
  private static final Map<String, String> BY_FIELD =
      Map.of(
          "target",
          "Target",
          "node",
          "Node",
          "onlyNode",
          "Node",
          "cluster",
          "Cluster",
          "workload",
          "Workload",
          "budget",
          "PodDisruptionBudget");

  private ObjectKinds() {}

  /** Empty when that is not known. */
  public static Set<String> of(Expr value) {
    String field = value.member();
    if (value.type().is(ApiObject.class)) {
      return Kinds.kindsOfFactType(value.type().toString());
    } else if (!value.type().is(Ref.class) || !value.isField(field)) {
      return Set.of();
    }
    Expr owner = value.receiver();
    return field.equals("ref") && owner != null ? of(owner) : named(field);
  }

  /**
   * Those that a reference in a field or parameter of this name is to; empty if the name does not
   * tell.
   */
  static Set<String> named(String field) {
    return BY_FIELD.containsKey(field) ? Kinds.kindsOfFactType(BY_FIELD.get(field)) : Set.of();
  }

  static String written(Set<String> kinds) {
    return kinds.equals(Kinds.kindsOfFactType("Workload"))
        ? "a workload"
        : "a "
            + kinds.stream()
                .map(kind -> kind.equals(Kinds.OTHER) ? "Resource" : kind)
                .sorted()
                .collect(joining(" or "));
  }
}
