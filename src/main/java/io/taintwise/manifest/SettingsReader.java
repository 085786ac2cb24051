package io.taintwise.manifest;

import io.taintwise.fact.Settings;
import io.taintwise.manifest.syntax.Field;
import java.util.List;

/** Reads taintwise's own Settings. */
final class SettingsReader {
  private SettingsReader() {}

  static Object settings(Draft draft) {
    Field spec = ownSpec(draft).only("disabledRules", "karmadaNoExecuteEviction");
    Field eviction = spec.get("karmadaNoExecuteEviction");
    return new Settings(spec.get("disabledRules").texts(), !eviction.present() || eviction.flag());
  }

  /** The spec of a kind of our own, where nothing unknown is passed over. */
  static Field ownSpec(Draft draft) {
    draft
        .root()
        .only("apiVersion", "kind", "metadata", "spec")
        .get("apiVersion")
        .oneOf(List.of("taintwise/v1alpha1"));
    return draft.spec();
  }
}
