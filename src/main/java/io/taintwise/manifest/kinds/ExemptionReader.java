package io.taintwise.manifest.kinds;

import io.taintwise.fact.outcome.WarningCode;
import io.taintwise.fact.policy.EvictionExemption;
import io.taintwise.fact.policy.TaintPattern;
import io.taintwise.fact.value.Selector;
import io.taintwise.fact.value.Times;
import io.taintwise.manifest.kinds.Struct.Member;
import io.taintwise.manifest.syntax.Field;
import java.time.Instant;
import java.util.List;

/** Declares and reads an EvictionExemption. */
final class ExemptionReader {
  static final Struct SPEC = new Struct();

  private static final Member<List<TaintPattern>> TAINTS =
      SPEC.optional(
          "taints",
          OwnPolicies.TAINT_PATTERNS,
          "Each a key, key=value, or a prefix that ends in *. Default: all.");
  private static final Member<List<String>> NAMESPACES =
      SPEC.optional(
          "namespaces", OwnPolicies.NAMESPACES, "The namespaces of the workloads. Default: all.");
  private static final Member<Selector> SELECTOR =
      SPEC.optional("selector", Selectors.STRICT, "The labels of the workloads. Default: all.");
  private static final Member<Instant> EXPIRES =
      SPEC.optional(
          "expires",
          Shape.parsed(Times::instant, Instant.MAX).with("format", "date-time"),
          "When it ends. Default: never.");

  private ExemptionReader() {}

  static Object exemption(ObjectDraft draft) {
    Field spec = OwnPolicies.specOf(draft, SPEC).required();
    EvictionExemption exemption =
        new EvictionExemption(
            draft.ref(),
            TAINTS.in(spec),
            NAMESPACES.in(spec),
            SELECTOR.in(spec),
            EXPIRES.ifIn(spec).orElse(null),
            draft.projection());
    if (exemption.taints().isEmpty()
        && exemption.namespaces().isEmpty()
        && exemption.selector().matchesEverything()
        && exemption.expires() == null) {
      spec.warn(
          WarningCode.EXEMPTS_EVERYTHING,
          "is empty, so it exempts every workload from every eviction");
    }
    return exemption;
  }
}
