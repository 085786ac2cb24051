package io.taintwise.manifest;

import static java.util.Objects.requireNonNullElse;

import io.taintwise.fact.Namespace;
import io.taintwise.fact.PersistentVolumeClaim;
import io.taintwise.fact.PodDisruptionBudget;
import io.taintwise.fact.PriorityClass;
import io.taintwise.fact.Selector;
import io.taintwise.manifest.syntax.Field;
import io.taintwise.manifest.syntax.Text;
import io.taintwise.manifest.syntax.Value;

/** Reads the kinds that policies look things up in. */
final class ContextReader {
  private ContextReader() {}

  static Object namespace(Draft draft) {
    return new Namespace(draft.ref(), draft.labels(), draft.annotations());
  }

  static Object priorityClass(Draft draft) {
    return new PriorityClass(
        draft.ref().name(), requireNonNullElse(draft.root().get("value").integer(), 0L));
  }

  static Object claim(Draft draft) {
    return new PersistentVolumeClaim(
        draft.ref().namespace(),
        draft.ref().name(),
        draft.shared().of(draft.spec().get("storageClassName").text()));
  }

  static Object budget(Draft draft) {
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
