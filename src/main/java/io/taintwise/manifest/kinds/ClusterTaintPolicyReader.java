package io.taintwise.manifest.kinds;

import io.taintwise.fact.outcome.WarningCode;
import io.taintwise.fact.policy.ClusterTaintPolicy;
import io.taintwise.fact.policy.ConditionTest;
import io.taintwise.fact.value.Taint;
import io.taintwise.manifest.syntax.Field;
import io.taintwise.manifest.syntax.Tokens;
import java.util.List;
import java.util.function.BiConsumer;

/**
 * Reads Karmada's ClusterTaintPolicy. Upstream checks little but its shape, so most faults are
 * warnings.
 */
final class ClusterTaintPolicyReader {
  private ClusterTaintPolicyReader() {}

  static Object policy(ObjectDraft draft) {
    Field spec = draft.spec().required();
    String leftOut = "; Karmada could not write this taint, so it is left out";
    BiConsumer<Field, String> invalid =
        (field, fault) -> field.warn(WarningCode.INVALID_VALUE, fault + leftOut);
    List<Taint> taints = taints(spec.get("taints"), TargetReader.CLUSTER_EFFECTS, invalid);
    BiConsumer<Field, String> never =
        (field, fault) -> field.warn(WarningCode.NEVER_MATCHES, fault + ", so it never matches");
    return new ClusterTaintPolicy(
        draft.ref(),
        draft.created(),
        Selectors.clusters(spec.get("targetClusters")),
        tests(draft, spec.get("addOnConditions"), never),
        tests(draft, spec.get("removeOnConditions"), never),
        taints,
        draft.projection());
  }

  static List<Taint> taints(Field list, List<String> effects, BiConsumer<Field, String> fault) {
    if (list.items().isEmpty()) {
      list.error("needs at least one taint");
    }
    TargetReader.refuseRepeatedTaints(list.bounded("taints"));
    return TargetReader.validTaints(list, effects, fault);
  }

  /**
   * Also states each test as a fact. Rules count the tests that pass, so a repeated one is listed
   * once.
   */
  static List<ConditionTest> tests(ObjectDraft draft, Field list, BiConsumer<Field, String> fault) {
    List<ConditionTest> tests =
        list.bounded("conditions").each(entry -> test(entry, fault)).stream().distinct().toList();
    tests.forEach(draft::state);
    return tests;
  }

  private static ConditionTest test(Field entry, BiConsumer<Field, String> fault) {
    Field statuses = entry.get("statusValues").required();
    ConditionTest test =
        new ConditionTest(
            entry.get("conditionType").required().text(),
            entry.get("operator").required().text(),
            statuses.texts());
    TargetReader.warnOfOddType(entry.get("conditionType"));
    if (!test.operator().equals("In") && !test.operator().equals("NotIn")) {
      fault.accept(entry.get("operator"), "`" + test.operator() + "` is not In or NotIn");
    } else if (test.operator().equals("In") && test.statuses().isEmpty()) {
      fault.accept(statuses, "is empty");
    } else if (test.statuses().isEmpty()) {
      fault.accept(statuses, "is empty, so NotIn passes whatever the status");
    }
    for (Field status : statuses.items()) {
      if (status.is(Tokens.Token.TEXT) && !TargetReader.STATUSES.contains(status.text())) {
        fault.accept(status, "`" + status.text() + "` is not True, False or Unknown");
      }
    }
    return test;
  }
}
