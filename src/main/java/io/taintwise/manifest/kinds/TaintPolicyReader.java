package io.taintwise.manifest.kinds;

import io.taintwise.fact.policy.Share;
import io.taintwise.fact.policy.TaintPolicy;
import io.taintwise.fact.value.Effect;
import io.taintwise.fact.value.Selector;
import io.taintwise.manifest.kinds.Struct.Member;
import io.taintwise.manifest.syntax.Field;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;

/** Declares and reads a TaintPolicy. Its conditions and taints are read as Karmada's are. */
final class TaintPolicyReader {
  static final Struct SPEC = new Struct();

  private static final Member<String> TARGET_KIND =
      SPEC.required("targetKind", Shape.oneOf(List.of("Node", "Cluster")), "");
  private static final Member<Selector> SELECTOR =
      SPEC.optional("selector", Selectors.STRICT, "The labels of the targets. Default: all.");
  private static final Member<List<Field>> ADD_ON_CONDITIONS =
      SPEC.optional(
          "addOnConditions",
          conditionTest().list(),
          "The taints are added when all of these hold.");
  private static final Member<Duration> ADD_AFTER =
      SPEC.optional("addAfter", Shape.DELAY, "How long they must have held, such as 5m.");
  private static final Member<List<Field>> REMOVE_ON_CONDITIONS =
      SPEC.optional(
          "removeOnConditions",
          conditionTest().list(),
          "The taints are removed when all of these hold.");
  private static final Member<Duration> REMOVE_AFTER =
      SPEC.optional("removeAfter", Shape.DELAY, "How long they must have held, such as 3m.");
  private static final Member<Duration> EVICT_AFTER =
      SPEC.optional(
          "evictAfter",
          Shape.DELAY,
          "Evict what does not tolerate a NoSchedule taint of this policy, this long after it is added.");
  private static final Member<Share> MAX_TAINTED =
      SPEC.optional(
          "maxTainted",
          Shape.SHARE,
          "The most targets to taint: a number, or a percentage of those selected.");
  private static final Member<List<Field>> TAINTS =
      SPEC.required("taints", taint().list().with("minItems", 1), "");

  private TaintPolicyReader() {}

  private static Shape<Field> conditionTest() {
    Struct test = new Struct();
    test.required("conditionType", Shape.TEXT, "");
    test.required("operator", Shape.oneOf(List.of("In", "NotIn")), "");
    test.required(
        "statusValues", Shape.oneOf(TargetReader.STATUSES).list().with("minItems", 1), "");
    return test.readBy(each -> each);
  }

  private static Shape<Field> taint() {
    Struct taint = new Struct();
    taint.required("key", Shape.TEXT, "");
    taint.optional("value", Shape.TEXT, "");
    taint.required(
        "effect", Shape.oneOf(Stream.of(Effect.values()).map(Effect::toString).toList()), "");
    return taint.readBy(each -> each);
  }

  static Object taintPolicy(ObjectDraft draft) {
    Field spec = OwnPolicies.specOf(draft, SPEC).required();
    if (TAINTS.in(spec).stream().noneMatch(taint -> taint.get("effect").text().equals("NoSchedule"))
        && EVICT_AFTER.ifIn(spec).isPresent()) {
      spec.get(EVICT_AFTER.name())
          .error(
              "needs a taint with the effect NoSchedule; under NoExecute, tolerations set the time");
    }
    if (ADD_ON_CONDITIONS.in(spec).size() + REMOVE_ON_CONDITIONS.in(spec).size() == 0) {
      spec.get(ADD_ON_CONDITIONS.name()).error("is required, unless there are removeOnConditions");
    }
    String kind = TARGET_KIND.in(spec);
    return new TaintPolicy(
        draft.ref(),
        draft.created(),
        kind,
        SELECTOR.in(spec),
        ClusterTaintPolicyReader.tests(draft, spec.get(ADD_ON_CONDITIONS.name()), Field::error),
        ADD_AFTER.in(spec),
        ClusterTaintPolicyReader.tests(draft, spec.get(REMOVE_ON_CONDITIONS.name()), Field::error),
        REMOVE_AFTER.in(spec),
        MAX_TAINTED.ifIn(spec).orElse(null),
        ClusterTaintPolicyReader.taints(
            spec.get(TAINTS.name()),
            kind.equals("Cluster") ? TargetReader.CLUSTER_EFFECTS : TargetReader.NODE_EFFECTS,
            Field::error),
        EVICT_AFTER.ifIn(spec).orElse(null),
        draft.projection());
  }
}
