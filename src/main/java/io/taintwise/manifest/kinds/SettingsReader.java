package io.taintwise.manifest.kinds;

import static java.util.Objects.requireNonNullElse;

import io.taintwise.fact.policy.Settings;
import io.taintwise.manifest.Formats;
import io.taintwise.manifest.syntax.Field;
import java.util.List;

/** Reads taintwise's own Settings. */
final class SettingsReader {
  private static final List<String> CONTROLLERS =
      List.of(
          "taint-eviction-controller",
          "karmada-taint-manager",
          "descheduler",
          "node-lifecycle-controller",
          "karmada-cluster-taints");

  private SettingsReader() {}

  static Object settings(ObjectDraft draft) {
    Field spec =
        ownSpec(draft)
            .only(
                "disabledRules",
                "karmadaNoExecuteEviction",
                "disabledControllers",
                "extendedResourceToleration",
                "ruleTimeLimit",
                "ruleMatchLimit",
                "deschedulerPlugins");
    Field eviction = spec.get("karmadaNoExecuteEviction");
    return new Settings(
        spec.get("disabledRules").texts(),
        !eviction.present() || eviction.flag(),
        spec.get("disabledControllers").each(name -> name.required().oneOf(CONTROLLERS)),
        spec.get("extendedResourceToleration").flag(),
        requireNonNullElse(
            spec.get("ruleTimeLimit").parsed(Formats::period), Settings.DEFAULTS.ruleTimeLimit()),
        spec.get("ruleMatchLimit").count(),
        spec.get("deschedulerPlugins").each(name -> name.required().text()));
  }

  /** The spec of a kind of our own, where nothing unknown is passed over. */
  static Field ownSpec(ObjectDraft draft) {
    draft
        .root()
        .only("apiVersion", "kind", "metadata", "spec")
        .get("apiVersion")
        .oneOf(List.of("taintwise/v1alpha1", Kind.OWN_SERVED_GROUP + "/v1alpha1"));
    if (draft.metadata().get("namespace").present() && !draft.ref().kind().equals("Settings")) {
      draft
          .metadata()
          .get("namespace")
          .warn(
              "has no effect, since this kind applies to the whole fleet"
                  + (draft.ref().kind().equals("TaintPolicy") ? "" : "; use spec.namespaces"));
    }
    return draft.spec();
  }
}
