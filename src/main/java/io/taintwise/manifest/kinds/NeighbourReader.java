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
    spec.warnOfOthers("is not read", Outlines.of("readinessRule").keys());
    if (spec.get("conditions").items().isEmpty()) {
      spec.get("conditions").error("needs at least one condition");
    }
    Taint taint = TargetReader.taint(spec.get("taint"), TargetReader.NODE_EFFECTS, Field::error);
    if (taint != null && !taint.key().startsWith("readiness.k8s.io/")) {
      String fault =
          "does not start with readiness.k8s.io/, so the API server would refuse this rule";
      spec.at("taint", "key").warn(WarningCode.INVALID_VALUE, fault);
    }
    Field mode = spec.get("enforcementMode");
    return new NodeReadinessRule(
        draft.ref(),
        draft.metadata().get("uid").text(),
        Selectors.labels(spec.get("nodeSelector")),
        spec.get("conditions").each(NeighbourReader::condition),
        spec.get("conditionPolicy").oneOf("allOf", "anyOf").equals("anyOf"),
        requireNonNullElse(taint, new Taint("", "", Effect.NO_SCHEDULE)),
        mode.required().oneOf("bootstrap-only", "continuous").equals("bootstrap-only"),
        spec.get("dryRun").flag(),
        draft.terminating(),
        draft.projection());
  }

  private static RequiredCondition condition(Field entry) {
    return new RequiredCondition(
        entry.get("type").required().text(),
        entry.get("requiredStatus").required().oneOf(TargetReader.STATUSES),
        StringUtils.defaultIfEmpty(
            entry.get("defaultStatus").oneOf(TargetReader.STATUSES), "Unknown"));
  }

  static Object nodePool(ObjectDraft draft) {
    Field template = draft.spec().get("template");
    Field spec = template.get("spec");
    Map<String, String> labels = new TreeMap<>(template.get("metadata").get("labels").textMap());
    labels.put("karpenter.sh/nodepool", draft.ref().name());
    String misplaced = "is ignored here; it belongs under spec.template.spec";
    Stream.of(draft.spec(), template)
        .flatMap(level -> Stream.of(level.get("taints"), level.get("startupTaints")))
        .filter(Field::present)
        .forEach(each -> each.warn(WarningCode.UNKNOWN_FIELD, misplaced));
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
    if (bound != null && List.of("Gte", "Lte").contains(operator)) {
      values = List.of(String.valueOf(operator.equals("Gte") ? bound - 1 : bound + 1));
      operator = operator.substring(0, 2);
    }
    return new Requirement(field.get("key").text(), operator, values);
  }

  private static List<Taint> taints(Field list) {
    return TargetReader.validTaints(list, TargetReader.NODE_EFFECTS, Field::error);
  }
}
