package io.taintwise.engine.placement;

import java.util.BitSet;
import java.util.List;
import java.util.function.IntFunction;

/**
 * The targets that one constraint refuses.
 *
 * @param detail the numbers behind the refusal of one target; may be empty
 */
record TargetCheck(String rule, String words, BitSet refused, IntFunction<String> detail) {
  static BitSet union(List<TargetCheck> checks) {
    BitSet refused = new BitSet();
    checks.forEach(check -> refused.or(check.refused));
    return refused;
  }

  String reason(int target) {
    String more = detail.apply(target);
    return more.isEmpty() ? words : words + ": " + more;
  }
}
