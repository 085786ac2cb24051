package io.taintwise.manifest.kinds;

import io.taintwise.fact.outcome.WarningCode;
import io.taintwise.fact.policy.ClusterTaintPolicy;
import io.taintwise.fact.policy.ConditionTest;
import io.taintwise.fact.value.ClusterSelector;
import io.taintwise.fact.value.Taint;
import io.taintwise.manifest.syntax.Field;
import io.taintwise.manifest.syntax.Tokens;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;

/**
 * Reads Karmada's ClusterTaintPolicy. Upstream checks little but its shape, so most faults are
 * warnings.
 */
final class ClusterTaintPolicyReader {
  static final String SELECTOR_FIELDS =
      "clusterNames exclude labelSelector"
          + Selectors.OUTLINE
          + " fieldSelector{matchExpressions{key operator values}}";
  static final String SELECTOR = "{" + SELECTOR_FIELDS + "}";
  private static final String TEST = "{conditionType operator statusValues}";
  static final String POLICY =
      "spec{targetClusters"
          + SELECTOR
          + " addOnConditions"
          + TEST
          + " removeOnConditions"
          + TEST
          + " taints{key value effect}}";

  private ClusterTaintPolicyReader() {}

  static Object policy(ObjectDraft draft) {
    Field spec = draft.spec().required();
    List<Taint> taints =
        taints(
            spec.get("taints"),
            TargetReader.CLUSTER_EFFECTS,
            (field, fault) ->
                field.warn(
                    WarningCode.INVALID_VALUE,
                    fault + "; Karmada could not write this taint, so it is left out"));
    BiConsumer<Field, String> never =
        (field, fault) -> field.warn(WarningCode.NEVER_MATCHES, fault + ", so it never matches");
    return new ClusterTaintPolicy(
        draft.ref(),
        draft.created(),
        selector(spec.get("targetClusters")),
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
    List<Taint> taints = new ArrayList<>();
    for (Field entry : list.items()) {
      Taint taint = TargetReader.taint(entry, effects, fault);
      if (taint != null) {
        taints.add(taint);
      }
    }
    return List.copyOf(taints);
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

  static ClusterSelector selector(Field selector) {
    List<Field> zones = new ArrayList<>();
    List<Field> others = new ArrayList<>();
    for (Field expression : selector.get("fieldSelector").get("matchExpressions").items()) {
      String key = expression.get("key").text();
      (key.equals("zone") ? zones : others).add(expression);
      if (!List.of("zone", "provider", "region").contains(key)) {
        expression
            .get("key")
            .warn(
                WarningCode.NEVER_MATCHES,
                "`" + key + "` is not provider, region or zone, so no cluster has it");
      }
    }
    return new ClusterSelector(
        selector.get("clusterNames").texts(),
        selector.get("exclude").texts(),
        Selectors.labels(selector.get("labelSelector"), Selectors::warnOfNoMatch),
        Selectors.expressions(others, true, Selectors::warnOfNoMatch),
        Selectors.unchecked(zones));
  }
}
