package io.taintwise.manifest.kinds;

import io.taintwise.fact.object.Template;
import io.taintwise.fact.value.TolerationList;
import io.taintwise.manifest.syntax.Field;

/** Reads the workloads that are not yet placed. */
final class TemplateReader {
  private static final String TEMPLATE =
      "template{spec{hostNetwork nodeName tolerations" + TolerationReader.OUTLINE + "}}";
  static final String CONTROLLER = "spec{" + TEMPLATE + "}";
  static final String CRON_JOB = "spec{jobTemplate{spec{" + TEMPLATE + "}}}";
  static final String PROPAGATION = "spec{" + BindingReader.PLACEMENT + "}";

  private TemplateReader() {}

  static Object controller(ObjectDraft draft) {
    return pods(draft, draft.spec());
  }

  static Object cronJob(ObjectDraft draft) {
    return pods(draft, draft.spec().get("jobTemplate").get("spec"));
  }

  static Object propagation(ObjectDraft draft) {
    return template(
        draft,
        TolerationReader.ofBinding(
            draft.spec().get("placement").get("clusterTolerations"), draft.shared()),
        false);
  }

  private static Object pods(ObjectDraft draft, Field spec) {
    Field pod = spec.get("template").get("spec");
    return template(
        draft,
        TolerationReader.ofPod(pod.get("tolerations"), draft.shared()),
        pod.get("hostNetwork").flag());
  }

  private static Object template(
      ObjectDraft draft, TolerationList tolerations, boolean hostNetwork) {
    return new Template(
        draft.ref(), draft.labels(), draft.annotations(), draft.owners(), tolerations, hostNetwork);
  }
}
