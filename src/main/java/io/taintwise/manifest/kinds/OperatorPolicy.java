package io.taintwise.manifest.kinds;

import io.taintwise.fact.outcome.WarningCode;
import io.taintwise.manifest.syntax.Field;
import io.taintwise.manifest.syntax.Value;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Writes the policy that OpenShift's operator makes of a KubeDescheduler, as far as taints go. */
final class OperatorPolicy {
  private static final String PROFILE = "AffinityAndTaints";
  private static final String PLUGIN = "RemovePodsViolatingNodeTaints";
  private static final List<String> SWITCHES =
      List.of("EvictPodsWithLocalStorage", "EvictPodsWithPVC");
  private static final List<String> PROTECTED = List.of("kube-system", "hypershift", "openshift");

  private OperatorPolicy() {}

  static boolean isOne(Value object) {
    return object.textOf("kind").equals("KubeDescheduler")
        && object.textOf("apiVersion").startsWith("operator.openshift.io/");
  }

  static Value of(Field root) {
    Field spec = root.lenient().get("spec");
    List<String> profiles = spec.get("profiles").texts();
    for (Field each : spec.get("profiles").items()) {
      if (!SWITCHES.contains(each.text())) {
        each.warn(
            WarningCode.DESCHEDULER_PARTLY_READ,
            (each.text().equals(PROFILE)
                    ? "of " + PROFILE + ", only " + PLUGIN + " is evaluated"
                    : each.text() + " is not evaluated")
                + ", so the descheduler may evict more than is shown");
      }
    }
    Field custom = spec.get("profileCustomizations");
    List<String> included = custom.get("namespaces").get("included").texts();
    List<String> excluded = custom.get("namespaces").get("excluded").texts();
    Map<String, String> annotations =
        new TreeMap<>(Map.of(EmbeddedPolicy.PROTECTED_PREFIX, "openshift-"));
    String idle =
        !spec.get("mode").text().equals("Automatic")
            ? "its KubeDescheduler has the mode "
                + spec.get("mode").textOr("Predictive, by default")
            : spec.get("deschedulingIntervalSeconds").countOr(0) == 0
                ? "its operator refuses a KubeDescheduler with no deschedulingIntervalSeconds"
                : !included.isEmpty() && !excluded.isEmpty()
                    ? "its operator refuses namespaces that are both included and excluded"
                    : "";
    if (!idle.isEmpty()) {
      annotations.put(EmbeddedPolicy.DRY_RUN, idle);
    }
    if (!spec.get("managementState").textOr("Managed").equals("Managed")) {
      spec.get("managementState")
          .warn(
              WarningCode.DESCHEDULER_PARTLY_READ,
              "is not Managed, so the descheduler that runs may have another policy");
    }
    Map<String, Object> evictor =
        new TreeMap<>(
            Map.of(
                "ignorePvcPods",
                !profiles.contains("EvictPodsWithPVC"),
                "evictLocalStoragePods",
                profiles.contains("EvictPodsWithLocalStorage")));
    Long priority = custom.get("thresholdPriority").integer();
    String priorityClass = custom.get("thresholdPriorityClassName").text();
    if (priority != null || !priorityClass.isEmpty()) {
      evictor.put(
          "priorityThreshold",
          priority != null
              ? Map.of("value", priority, "name", priorityClass)
              : Map.of("name", priorityClass));
    }
    Map<String, List<String>> namespaces =
        included.isEmpty()
            ? Map.of("exclude", Stream.concat(PROTECTED.stream(), excluded.stream()).toList())
            : Map.of("include", included);
    Map<String, Object> profile =
        Map.of(
            "name", PROFILE,
            "pluginConfig",
                List.of(
                    Map.of("name", PLUGIN, "args", Map.of("namespaces", namespaces)),
                    Map.of("name", "DefaultEvictor", "args", evictor)),
            "plugins", Map.of("deschedule", Map.of("enabled", List.of(PLUGIN))));
    Value policy = EmbeddedPolicy.document("descheduler/v1alpha2", annotations, spec.line());
    policy.put(
        "profiles",
        Value.of(profiles.contains(PROFILE) ? List.of(profile) : List.of(), spec.line()));
    // The profiles for KubeVirt change these for all.
    boolean kubeVirt =
        profiles.stream().anyMatch(each -> each.endsWith("KubeVirtRelieveAndMigrate"));
    if (kubeVirt && profiles.contains(PROFILE)) {
      spec.get("profiles")
          .warn(
              WarningCode.DESCHEDULER_PARTLY_READ,
              "the node selector and the limits that the KubeVirt profile brings are left out");
    }
    limit(policy, "maxNoOfPodsToEvictTotal", spec.get("evictionLimits").get("total"));
    limit(policy, "maxNoOfPodsToEvictPerNode", spec.get("evictionLimits").get("node"));
    return policy;
  }

  private static void limit(Value policy, String key, Field given) {
    Long most = given.count();
    if (most != null) {
      policy.put(key, Value.of(most, given.line()));
    }
  }
}
