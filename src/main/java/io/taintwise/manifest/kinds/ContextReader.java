package io.taintwise.manifest.kinds;

import static java.util.Objects.requireNonNullElse;

import io.taintwise.fact.object.Namespace;
import io.taintwise.fact.object.PersistentVolumeClaim;
import io.taintwise.fact.object.PodDisruptionBudget;
import io.taintwise.fact.object.PriorityClass;
import io.taintwise.fact.value.Selector;
import io.taintwise.manifest.syntax.Field;
import io.taintwise.manifest.syntax.Text;
import io.taintwise.manifest.syntax.Value;

/** Reads the kinds that policies look things up in. */
final class ContextReader {
  private ContextReader() {}

  static Object namespace(ObjectDraft draft) {
    return new Namespace(draft.ref(), draft.labels(), draft.annotations());
  }

  static Object priorityClass(ObjectDraft draft) {
    return new PriorityClass(
        draft.ref().name(), requireNonNullElse(draft.root().get("value").integer(), 0L));
  }

  static Object claim(ObjectDraft draft) {
    return new PersistentVolumeClaim(
        draft.ref().namespace(),
        draft.ref().name(),
        draft.shared().of(draft.spec().get("storageClassName").text()));
  }

  static Object budget(ObjectDraft draft) {
    Field selector = draft.spec().get("selector");
    Value status = draft.status().value();
    // A status may return to an earlier content, which only the resourceVersion shows.
    String version =
        Text.digest(
            draft.metadata().get("resourceVersion").scalar()
                + (status == null ? "" : status.plainMap()),
            12);
    return new PodDisruptionBudget(
        draft.ref(),
        selector.present()
            ? Selectors.labels(selector, Selectors::warnOfNoMatch)
            : Selector.NOTHING,
        requireNonNullElse(draft.status().get("disruptionsAllowed").integer(), 0L),
        version);
  }
}
