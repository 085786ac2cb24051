package io.taintwise.analysis.why;

import io.taintwise.engine.Decision;
import io.taintwise.engine.placement.Placement;
import io.taintwise.fact.derived.taints.Tainted;
import io.taintwise.fact.object.Condition;
import io.taintwise.fact.outcome.Warning;
import io.taintwise.fact.value.Ref;
import io.taintwise.rulebook.RuleInfo;
import java.time.Instant;
import java.util.List;
import java.util.Map;

/**
 * Why things are as they are for one workload or target.
 *
 * @param others for a target, how many decisions about its workloads are not among {@code
 *     decisions}
 * @param findings why something did not happen
 * @param remarks what else is worth knowing about it
 */
public record Explanation(
    Instant now,
    String revision,
    Ref subject,
    Map<String, String> labels,
    Map<String, String> annotations,
    List<Condition> conditions,
    List<Chain<Decision>> decisions,
    int others,
    List<Chain<Tainted>> taints,
    List<Chain<Placement.Blocked>> blocked,
    List<Step> findings,
    List<Step> remarks,
    List<Warning> warnings) {
  /**
   * One rule's part.
   *
   * @param given the facts from the input that it matched, in words
   */
  public record Step(RuleInfo rule, String concludes, List<String> given) {}

  /** An outcome, and the steps that lead to it, earliest first. */
  public record Chain<T>(T outcome, List<Step> steps) {}
}
