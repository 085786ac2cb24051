package io.taintwise.fact.policy;

import io.taintwise.fact.object.ApiObject;
import io.taintwise.fact.value.Projection;
import io.taintwise.fact.value.Ref;
import io.taintwise.fact.value.RequiredCondition;
import io.taintwise.fact.value.Selector;
import io.taintwise.fact.value.Taint;
import java.util.List;
import java.util.Map;

/**
 * A rule of node-readiness-controller. It taints the nodes that it selects while they do not meet
 * its conditions.
 *
 * @param anyOf one condition that is met is enough
 * @param bootstrapOnly it leaves a node alone once that has met it
 * @param terminating it has a {@code deletionTimestamp}
 */
public record NodeReadinessRule(
    Ref ref,
    String uid,
    Selector nodeSelector,
    List<RequiredCondition> conditions,
    boolean anyOf,
    Taint taint,
    boolean bootstrapOnly,
    boolean dryRun,
    boolean terminating,
    Projection projection)
    implements ApiObject {

  private static final String MARK = "readiness.k8s.io/bootstrap-completed-";

  /**
   * Whether a node's annotations say that it has met this rule once. A manifest that was never
   * applied has no uid, so then the rule's name in the annotation's value counts.
   */
  public boolean isMarkedIn(Map<String, String> annotations) {
    return annotations.containsKey(MARK + uid)
        || annotations.containsKey(MARK + ref.name())
        || (uid.isEmpty()
            && annotations.entrySet().stream()
                .anyMatch(
                    each ->
                        each.getKey().startsWith(MARK)
                            && each.getValue().contains("\"" + ref.name() + "\"")));
  }
}
