package io.taintwise.manifest.kinds;

import io.taintwise.fact.object.Template;
import io.taintwise.fact.value.BindingNeeds;
import io.taintwise.fact.value.PodTemplate;
import io.taintwise.fact.value.Ref;
import io.taintwise.fact.value.Selector;
import io.taintwise.fact.value.TolerationList;
import io.taintwise.manifest.syntax.Field;
import java.util.Map;
import org.apache.commons.lang3.StringUtils;

/**
 * Reads the workloads that are not yet placed: the pod templates of controllers and CronJobs, and
 * Karmada's propagation policies.
 */
final class TemplateReader {
  private static final String TEMPLATE =
      "replicas parallelism completions volumeClaimTemplates selector"
          + Selectors.OUTLINE
          + " template{metadata spec"
          + PodReader.SPEC
          + "}";
  static final String CONTROLLER = "spec{" + TEMPLATE + "}";
  static final String CRON_JOB = "spec{jobTemplate{spec{" + TEMPLATE + "}}}";
  static final String PROPAGATION = "spec{schedulerName " + PlacementReader.OUTLINE + "}";

  private TemplateReader() {}

  static Object controller(ObjectDraft draft) {
    // A Rollout is a custom resource, whose schema admits negative numbers.
    return pods(
        draft,
        draft.ref().kind().startsWith("Rollout.")
            ? draft.spec().admittingNegatives()
            : draft.spec());
  }

  static Object cronJob(ObjectDraft draft) {
    return pods(draft, draft.spec().get("jobTemplate").get("spec"));
  }

  static Object propagation(ObjectDraft draft) {
    TolerationList tolerations =
        TolerationReader.ofBinding(
            draft.spec().get("placement").get("clusterTolerations"), draft.shared());
    Field spec = draft.spec();
    Field placement = spec.get("placement");
    return new Template(
        draft.ref(),
        draft.labels(),
        draft.annotations(),
        draft.owners(),
        tolerations,
        false,
        null,
        BindingNeeds.of(
            PlacementReader.placement(placement, PlacementReader.affinity(placement)),
            PlacementReader.features(spec)),
        draft.projection());
  }

  private static Object pods(ObjectDraft draft, Field spec) {
    Field pod = spec.get("template").get("spec");
    return new Template(
        plainRef(draft),
        draft.labels(),
        draft.annotations(),
        draft.owners(),
        TolerationReader.ofPod(pod.get("tolerations"), draft.shared()),
        pod.get("hostNetwork").flag(),
        podTemplate(draft, spec),
        null,
        draft.projection());
  }

  private static PodTemplate podTemplate(ObjectDraft draft, Field spec) {
    Field pod = spec.get("template").get("spec");
    Map<String, String> labels = spec.get("template").get("metadata").get("labels").textMap();
    String node = pod.get("nodeName").text();
    return new PodTemplate(
        labels,
        selector(draft, spec.get("selector"), labels),
        spec.get("replicas")
            .countOr(
                Math.min(
                    spec.get("parallelism").countOr(1),
                    spec.get("completions").countOr(Long.MAX_VALUE))),
        PodNeedsReader.needs(
            pod,
            new PodNeedsReader.Context(plainRef(draft).namespace(), labels, false, false),
            draft.shared()),
        spec.get("volumeClaimTemplates").each(claim -> claim.get("metadata").get("name").text()),
        node.isEmpty() ? null : Ref.node(node),
        pod.get("priority").integer());
  }

  /** A ReplicationController's is a plain map, which defaults to its pods' labels. */
  private static Selector selector(ObjectDraft draft, Field selector, Map<String, String> labels) {
    if (draft.ref().kind().equals("ReplicationController")) {
      return Selector.ofLabels(selector.present() ? selector.textMap() : labels);
    }
    return selector.present()
        ? Selectors.labels(selector, Selectors::warnOfNoMatch)
        : Selector.NOTHING;
  }

  /** As its pods name it. */
  private static Ref plainRef(ObjectDraft draft) {
    Ref ref = draft.ref();
    return new Ref(
        StringUtils.substringBefore(ref.kind(), '.'),
        StringUtils.defaultIfEmpty(ref.namespace(), "default"),
        ref.name());
  }
}
