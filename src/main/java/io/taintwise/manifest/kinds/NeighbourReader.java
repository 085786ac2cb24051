package io.taintwise.manifest.kinds;

import static java.util.Objects.requireNonNullElse;

import io.taintwise.fact.outcome.WarningCode;
import io.taintwise.fact.policy.NodePool;
import io.taintwise.fact.policy.NodeReadinessRule;
import io.taintwise.fact.value.Effect;
import io.taintwise.fact.value.Integers;
import io.taintwise.fact.value.RequiredCondition;
import io.taintwise.fact.value.Requirement;
import io.taintwise.fact.value.Selector;
import io.taintwise.fact.value.Taint;
import io.taintwise.manifest.syntax.Field;
import io.taintwise.problem.Spelling;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** Reads the policies of other controllers that taint nodes. */
final class NeighbourReader {
  private NeighbourReader() {}

  static Object readinessRule(ObjectDraft draft) {
    Field spec = draft.spec().required();
    List<String> known =
        List.of(
            "conditions", "conditionPolicy", "enforcementMode", "taint", "nodeSelector", "dryRun");
    spec.entries().stream()
        .filter(each -> !known.contains(each.key()))
        .forEach(
            each ->
                each.warn(
                    WarningCode.UNKNOWN_FIELD,
                    "is not read" + Spelling.suggestion(each.key(), known)));
    if (spec.get("conditions").items().isEmpty()) {
      spec.get("conditions").error("needs at least one condition");
    }
    Taint taint = TargetReader.taint(spec.get("taint"), TargetReader.NODE_EFFECTS, Field::error);
    if (taint != null && !taint.key().startsWith("readiness.k8s.io/")) {
      spec.get("taint")
          .get("key")
          .warn(
              WarningCode.INVALID_VALUE,
              "does not start with readiness.k8s.io/, so the API server would refuse this rule");
    }
    return new NodeReadinessRule(
        draft.ref(),
        draft.metadata().get("uid").text(),
        Selectors.labels(spec.get("nodeSelector"), Selectors::warnOfNoMatch),
        spec.get("conditions")
            .each(
                each ->
                    new RequiredCondition(
                        each.get("type").required().text(),
                        each.get("requiredStatus").required().oneOf(TargetReader.STATUSES),
                        StringUtils.defaultIfEmpty(
                            each.get("defaultStatus").oneOf(TargetReader.STATUSES), "Unknown"))),
        spec.get("conditionPolicy").oneOf(List.of("allOf", "anyOf")).equals("anyOf"),
        requireNonNullElse(taint, new Taint("", "", Effect.NO_SCHEDULE)),
        spec.get("enforcementMode")
            .required()
            .oneOf(List.of("bootstrap-only", "continuous"))
            .equals("bootstrap-only"),
        spec.get("dryRun").flag(),
        draft.terminating(),
        draft.projection());
  }

  static Object nodePool(ObjectDraft draft) {
    Field template = draft.spec().get("template");
    Field spec = template.get("spec");
    Map<String, String> labels = new TreeMap<>(template.get("metadata").get("labels").textMap());
    labels.put("karpenter.sh/nodepool", draft.ref().name());
    for (Field misplaced : List.of(draft.spec(), template)) {
      Stream.of("taints", "startupTaints")
          .map(misplaced::get)
          .filter(Field::present)
          .forEach(
              each ->
                  each.warn(
                      WarningCode.UNKNOWN_FIELD,
                      "is ignored here; it belongs under spec.template.spec"));
    }
    return new NodePool(
        draft.ref(),
        Selector.ofLabels(labels)
            .and(new Selector(spec.get("requirements").each(NeighbourReader::requirement), true)),
        taints(spec.get("taints")),
        taints(spec.get("startupTaints")),
        draft.spec().get("replicas").present(),
        draft.projection());
  }

  /** Karpenter has two operators more than Kubernetes, for bounds that are included. */
  private static Requirement requirement(Field field) {
    String operator = field.get("operator").text();
    List<String> values = field.get("values").each(Field::scalar);
    Long bound = values.size() == 1 ? Integers.lenient(values.get(0)) : null;
    return bound != null && List.of("Gte", "Lte").contains(operator)
        ? new Requirement(
            field.get("key").text(),
            operator.substring(0, 2),
            List.of(String.valueOf(operator.equals("Gte") ? bound - 1 : bound + 1)))
        : new Requirement(field.get("key").text(), operator, values);
  }

  private static List<Taint> taints(Field list) {
    return list.items().stream()
        .flatMap(
            each ->
                Stream.ofNullable(
                    TargetReader.taint(each, TargetReader.NODE_EFFECTS, Field::error)))
        .toList();
  }
}
