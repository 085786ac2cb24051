package io.taintwise.manifest.kinds;

import io.taintwise.fact.object.Occupied;
import io.taintwise.fact.object.Pod;
import io.taintwise.fact.value.PodNeeds;
import io.taintwise.fact.value.Ref;
import io.taintwise.fact.value.TolerationList;
import io.taintwise.manifest.syntax.Field;
import io.taintwise.problem.Spelling;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads pods. */
final class PodReader {
  static final String SPEC =
      "{nodeName priority hostNetwork tolerations"
          + TolerationReader.OUTLINE
          + " "
          + PodNeedsReader.OUTLINE
          + "}";
  static final String POD =
      "spec" + SPEC + " status{phase startTime conditions{type status lastTransitionTime}}";
  private static final List<String> PHASES =
      List.of("", "Pending", "Running", "Succeeded", "Failed", "Unknown");

  private PodReader() {}

  static Object pod(ObjectDraft draft) {
    Interner shared = draft.shared();
    Field spec = draft.spec();
    Field status = draft.status();
    TolerationList tolerations =
        shared.tolerations.read(
            spec,
            List.of("tolerations"),
            "",
            () -> TolerationReader.ofPod(spec.get("tolerations"), shared));
    String namespace = draft.ref().namespace();
    PodNeeds needs =
        shared.needs.read(
            spec,
            PodNeedsReader.KEYS,
            namespace,
            () -> PodNeedsReader.needs(spec, namespace, shared));
    Field metadata = draft.metadata();
    draft.state(tolerations);
    String nodeName = spec.get("nodeName").text();
    Ref node = nodeName.isEmpty() ? null : shared.of(Ref.node(nodeName));
    if (node != null) {
      draft.state(shared.of(new Occupied(node)));
    }
    String phase = status.get("phase").text();
    if (!PHASES.contains(phase)) {
      status
          .get("phase")
          .warn(
              "`"
                  + phase
                  + "` is not a phase, and counts as running"
                  + Spelling.suggestion(phase, PHASES));
    }
    Instant started = shared.instant(status.get("startTime"));
    return new Pod(
        draft.ref(),
        shared.labels.read(metadata, List.of("labels"), "", draft::labels),
        draft.annotations(),
        shared.owners.read(metadata, List.of("ownerReferences"), "", draft::owners),
        tolerations,
        node,
        shared.of(phase),
        spec.get("priority").integer(),
        draft.terminating(),
        scheduledAt(draft, started),
        started,
        needs);
  }

  private static @Nullable Instant scheduledAt(ObjectDraft draft, @Nullable Instant started) {
    for (Field condition : draft.status().get("conditions").items()) {
      if (condition.get("type").text().equals("PodScheduled")
          && condition.get("status").text().equals("True")) {
        Instant since = draft.shared().instant(condition.get("lastTransitionTime"));
        if (since != null) {
          return since;
        }
      }
    }
    return started != null ? started : draft.created();
  }
}
