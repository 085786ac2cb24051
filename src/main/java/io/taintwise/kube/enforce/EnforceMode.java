package io.taintwise.kube.enforce;

import io.taintwise.analysis.question.Parameter;
import io.taintwise.engine.Decision;
import io.taintwise.engine.Origin;
import io.taintwise.fact.derived.guards.StockTaint;
import io.taintwise.fact.value.Ref;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** Something that {@code --enforce} can allow. */
public enum EnforceMode {
  TAINTS,
  CONDITION_TAINTS,
  DESCHEDULE,
  POLICY_EVICTIONS,
  POD_EVICTIONS,
  KARMADA_EVICTIONS;

  /** Reads the written form, or throws {@link IllegalArgumentException}. */
  public static EnforceMode parse(String text) {
    return Parameter.oneOf(text, List.of(values()));
  }

  /** All of these must be allowed for the decision to be carried out. */
  static Set<EnforceMode> of(Decision decision, Set<StockTaint> stock) {
    Origin origin = decision.origin();
    Ref workload = decision.workload();
    if (workload != null) {
      EnforceMode ofPods = origin.by().equals("descheduler") ? DESCHEDULE : POD_EVICTIONS;
      return Set.of(workload.kind().equals("Pod") ? ofPods : KARMADA_EVICTIONS);
    }
    if (!stock.contains(new StockTaint(decision.target().kind(), decision.taint().identity()))) {
      return Set.of(TAINTS);
    }
    return origin.policy() == null && !origin.by().equals("taintwise")
        ? Set.of(CONDITION_TAINTS)
        : Set.of(CONDITION_TAINTS, TAINTS);
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  /**
   * A TaintPolicy's own evictions can be allowed apart from those that a stock controller makes
   * too.
   */
  static boolean allowsEviction(Set<EnforceMode> duties, Decision eviction) {
    Ref policy = eviction.origin().policy();
    return duties.containsAll(of(eviction, Set.of()))
        || (duties.contains(POLICY_EVICTIONS)
            && policy != null
            && policy.kind().equals("TaintPolicy"));
  }
}
