package io.taintwise.manifest.kinds;

import static io.taintwise.fact.outcome.WarningCode.DESCHEDULER_PARTLY_READ;
import static io.taintwise.manifest.kinds.DeschedulerPolicyReader.PLUGIN;
import static io.taintwise.manifest.kinds.EmbeddedPolicy.DRY_RUN;

import io.taintwise.manifest.syntax.Field;
import io.taintwise.manifest.syntax.Value;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Writes the policy that OpenShift's operator makes of a KubeDescheduler, as far as taints go. */
final class OperatorPolicy {
  private static final String PROFILE = "AffinityAndTaints";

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
    String more = ", so the descheduler may evict more than is shown";
    for (Field each : spec.get("profiles").items()) {
      if (each.text().equals(PROFILE)) {
        each.warn(
            DESCHEDULER_PARTLY_READ, "of " + PROFILE + ", only " + PLUGIN + " is evaluated" + more);
      } else if (!SWITCHES.contains(each.text())) {
        each.warn(DESCHEDULER_PARTLY_READ, each.text() + " is not evaluated" + more);
      }
    }
    Field custom = spec.get("profileCustomizations");
    List<String> included = custom.get("namespaces").get("included").texts();
    List<String> excluded = custom.get("namespaces").get("excluded").texts();
    Map<String, String> annotations =
        new TreeMap<>(Map.of(EmbeddedPolicy.PROTECTED_PREFIX, "openshift-"));
    if (!spec.get("mode").text().equals("Automatic")) {
      String mode = spec.get("mode").textOr("Predictive, by default");
      annotations.put(DRY_RUN, "its KubeDescheduler has the mode " + mode);
    } else if (spec.get("deschedulingIntervalSeconds").countOr(0) == 0) {
      annotations.put(
          DRY_RUN, "its operator refuses a KubeDescheduler with no deschedulingIntervalSeconds");
    } else if (!included.isEmpty() && !excluded.isEmpty()) {
      annotations.put(
          DRY_RUN, "its operator refuses namespaces that are both included and excluded");
    }
    if (!spec.get("managementState").textOr("Managed").equals("Managed")) {
      String fault = "is not Managed, so the descheduler that runs may have another policy";
      spec.get("managementState").warn(DESCHEDULER_PARTLY_READ, fault);
    }
    Map<String, Object> evictor = new TreeMap<>();
    evictor.put("ignorePvcPods", !profiles.contains("EvictPodsWithPVC"));
    evictor.put("evictLocalStoragePods", profiles.contains("EvictPodsWithLocalStorage"));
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
    Map<String, ?> plugin = Map.of("name", PLUGIN, "args", Map.of("namespaces", namespaces));
    List<?> configs = List.of(plugin, Map.of("name", "DefaultEvictor", "args", evictor));
    Map<String, ?> plugins = Map.of("deschedule", Map.of("enabled", List.of(PLUGIN)));
    Map<String, ?> profile = Map.of("name", PROFILE, "pluginConfig", configs, "plugins", plugins);
    Value policy = EmbeddedPolicy.document("descheduler/v1alpha2", annotations, spec.line());
    policy.put(
        "profiles",
        Value.of(profiles.contains(PROFILE) ? List.of(profile) : List.of(), spec.line()));
    // The profiles for KubeVirt change these for all.
    boolean kubeVirt =
        profiles.stream().anyMatch(each -> each.endsWith("KubeVirtRelieveAndMigrate"));
    if (kubeVirt && profiles.contains(PROFILE)) {
      String fault =
          "the node selector and the limits that the KubeVirt profile brings are left out";
      spec.get("profiles").warn(DESCHEDULER_PARTLY_READ, fault);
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
