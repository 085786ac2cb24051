package io.taintwise.manifest.kinds;

import static java.util.Objects.requireNonNullElse;

import io.taintwise.fact.outcome.WarningCode;
import io.taintwise.fact.policy.Evictor;
import io.taintwise.fact.value.Selector;
import io.taintwise.fact.value.Times;
import io.taintwise.manifest.syntax.Field;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** Reads the arguments of the descheduler's DefaultEvictor. */
public final class EvictorReader {
  public static final long HIGHEST_THRESHOLD = 2_000_000_000L;

  private static final Map<String, String> DISABLING_FLAGS =
      Map.of(
          "evictLocalStoragePods",
          "PodsWithLocalStorage",
          "evictDaemonSetPods",
          "DaemonSetPods",
          "evictSystemCriticalPods",
          "SystemCriticalPods",
          "evictFailedBarePods",
          "FailedBarePods");
  private static final Map<String, String> ENABLING_FLAGS =
      Map.of("ignorePvcPods", "PodsWithPVC", "ignorePodsWithoutPDB", "PodsWithoutPDB");

  private EvictorReader() {}

  static Evictor evictor(Field args) {
    args.only(
        "apiVersion",
        "kind",
        "labelSelector",
        "namespaceLabelSelector",
        "nodeFit",
        "nodeSelector",
        "priorityThreshold",
        "minReplicas",
        "minPodAge",
        "noEvictionPolicy",
        "podProtections",
        "evictLocalStoragePods",
        "evictDaemonSetPods",
        "evictSystemCriticalPods",
        "evictFailedBarePods",
        "ignorePvcPods",
        "ignorePodsWithoutPDB");
    Field protections =
        args.get("podProtections").only("defaultDisabled", "extraEnabled", "config");
    Set<String> disabled =
        listed(
            protections.get("defaultDisabled"),
            List.of(
                "PodsWithLocalStorage", "DaemonSetPods", "SystemCriticalPods", "FailedBarePods"));
    Set<String> enabled =
        listed(
            protections.get("extraEnabled"),
            List.of("PodsWithPVC", "PodsWithoutPDB", "PodsWithResourceClaims"));
    List<String> classes =
        storageClasses(protections.get("config"), enabled.contains("PodsWithPVC"));
    int listed = disabled.size() + enabled.size();
    int flags =
        addFlagged(args, DISABLING_FLAGS, disabled) + addFlagged(args, ENABLING_FLAGS, enabled);
    if (listed > 0 && flags > 0) {
      protections.error(
          "cannot be combined with the deprecated booleans, such as evictLocalStoragePods");
    }
    Field threshold = args.get("priorityThreshold").only("value", "name");
    Long priority = threshold.get("value").integer();
    String priorityClass = threshold.get("name").text();
    if (priority != null && !priorityClass.isEmpty()) {
      threshold.error("only one of value and name may be set");
    }
    if (priority != null && (priority > HIGHEST_THRESHOLD || priority < Integer.MIN_VALUE)) {
      threshold.get("value").error("must fit 32 bits and be " + HIGHEST_THRESHOLD + " or less");
    }
    Field policy = args.get("noEvictionPolicy");
    return new Evictor(
        Selectors.STRICT.read(args.get("labelSelector")),
        Selectors.STRICT.read(args.get("namespaceLabelSelector")),
        args.get("nodeFit").flag(),
        nodeSelector(args.get("nodeSelector")),
        priority,
        priorityClass,
        requireNonNullElse(args.get("minReplicas").count(), 0L),
        args.get("minPodAge").parsed(Times::duration),
        policy.text().isEmpty() ? "" : policy.oneOf(List.of("Preferred", "Mandatory")),
        Collections.unmodifiableSet(disabled),
        Collections.unmodifiableSet(enabled),
        classes);
  }

  private static Set<String> listed(Field list, List<String> allowed) {
    Set<String> names = new TreeSet<>();
    for (Field entry : list.items()) {
      if (!names.add(entry.required().oneOf(allowed))) {
        entry.error(entry.text() + " is listed twice");
      }
    }
    return names;
  }

  private static int addFlagged(Field args, Map<String, String> flags, Set<String> protections) {
    List<String> flagged =
        flags.entrySet().stream()
            .filter(flag -> args.get(flag.getKey()).flag())
            .map(Map.Entry::getValue)
            .toList();
    protections.addAll(flagged);
    return flagged.size();
  }

  private static List<String> storageClasses(Field config, boolean checked) {
    return config
        .only("PodsWithPVC")
        .get("PodsWithPVC")
        .only("protectedStorageClasses")
        .get("protectedStorageClasses")
        .each(
            entry -> {
              Field name = entry.only("name").get("name");
              if (checked && name.text().isEmpty()) {
                name.error("must not be empty");
              }
              return name.text();
            });
  }

  /** Upstream does not validate this one. */
  private static Selector nodeSelector(Field text) {
    try {
      return Selectors.parse(text.text());
    } catch (IllegalArgumentException wrong) {
      text.warn(WarningCode.NEVER_MATCHES, wrong.getMessage() + "; with nodeFit, no node fits");
      return Selector.NOTHING;
    }
  }
}
