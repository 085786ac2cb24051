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
  static TargetCheck of(String rule, String words, BitSet refused, String detail) {
    return new TargetCheck(rule, words, refused, target -> detail);
  }

  static BitSet union(List<TargetCheck> checks) {
    BitSet refused = new BitSet();
    checks.forEach(check -> refused.or(check.refused));
    return refused;
  }

  TargetCheck without(BitSet targets) {
    BitSet rest = (BitSet) refused.clone();
    rest.andNot(targets);
    return new TargetCheck(rule, words, rest, detail);
  }

  String reason(int target) {
    String more = detail.apply(target);
    return more.isEmpty() ? words : words + ": " + more;
  }
}
