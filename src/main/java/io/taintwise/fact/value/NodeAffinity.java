package io.taintwise.fact.value;

import io.taintwise.fact.object.Target;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A pod's required node affinity.
 *
 * @param terms alternatives, of which one must match; null when the pod requires none
 */
public record NodeAffinity(@Nullable List<Term> terms) {
  public static final NodeAffinity ANYWHERE = new NodeAffinity(null);

  /**
   * One term: its {@code matchExpressions} and its {@code matchFields}. An empty term matches
   * nothing.
   */
  public record Term(Selector labels, Selector fields) {
    boolean matches(Target node) {
      return !(labels.matchesEverything() && fields.matchesEverything())
          && labels.matches(node.labels())
          && fields.matches(Map.of("metadata.name", node.name()));
    }
  }

  public boolean matches(Target node) {
    return terms == null || terms.stream().anyMatch(term -> term.matches(node));
  }
}
