package io.taintwise.manifest.kinds;

import static java.util.Objects.requireNonNullElse;

import io.taintwise.fact.outcome.WarningCode;
import io.taintwise.fact.policy.Evictor;
import io.taintwise.fact.value.Selector;
import io.taintwise.fact.value.Times;
import io.taintwise.manifest.syntax.Field;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Reads the arguments of the descheduler's DefaultEvictor. */
public final class EvictorReader {
  public static final long HIGHEST_THRESHOLD = 2_000_000_000L;

  /** {@code flag} is the deprecated boolean that lists it too. */
  private record Protection(String name, @Nullable String flag) {}

  private static final List<Protection> ON_BY_DEFAULT =
      List.of(
          new Protection("PodsWithLocalStorage", "evictLocalStoragePods"),
          new Protection("DaemonSetPods", "evictDaemonSetPods"),
          new Protection("SystemCriticalPods", "evictSystemCriticalPods"),
          new Protection("FailedBarePods", "evictFailedBarePods"));
  private static final List<Protection> OFF_BY_DEFAULT =
      List.of(
          new Protection("PodsWithPVC", "ignorePvcPods"),
          new Protection("PodsWithoutPDB", "ignorePodsWithoutPDB"),
          new Protection("PodsWithResourceClaims", null));

  private EvictorReader() {}

  static Evictor evictor(Field args) {
    args.only(Outlines.of("evictorArgs").keys());
    Field protections =
        args.get("podProtections").only("defaultDisabled", "extraEnabled", "config");
    Set<String> disabled = listed(protections.get("defaultDisabled"), ON_BY_DEFAULT);
    Set<String> enabled = listed(protections.get("extraEnabled"), OFF_BY_DEFAULT);
    List<String> classes =
        storageClasses(protections.get("config"), enabled.contains("PodsWithPVC"));
    int listed = disabled.size() + enabled.size();
    int flags =
        addFlagged(args, ON_BY_DEFAULT, disabled) + addFlagged(args, OFF_BY_DEFAULT, enabled);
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
        policy.text().isEmpty() ? "" : policy.oneOf("Preferred", "Mandatory"),
        Collections.unmodifiableSet(disabled),
        Collections.unmodifiableSet(enabled),
        classes);
  }

  private static Set<String> listed(Field list, List<Protection> protections) {
    List<String> allowed = protections.stream().map(Protection::name).toList();
    Set<String> names = new TreeSet<>();
    for (Field entry : list.items()) {
      if (!names.add(entry.required().oneOf(allowed))) {
        entry.error(entry.text() + " is listed twice");
      }
    }
    return names;
  }

  private static int addFlagged(Field args, List<Protection> protections, Set<String> names) {
    List<String> flagged =
        protections.stream()
            .filter(each -> each.flag() != null && args.get(each.flag()).flag())
            .map(Protection::name)
            .toList();
    names.addAll(flagged);
    return flagged.size();
  }

  private static List<String> storageClasses(Field config, boolean checked) {
    Field claims = config.only("PodsWithPVC").get("PodsWithPVC").only("protectedStorageClasses");
    List<String> names = new ArrayList<>();
    for (Field entry : claims.get("protectedStorageClasses").items()) {
      Field name = entry.only("name").get("name");
      if (checked && name.text().isEmpty()) {
        name.error("must not be empty");
      }
      names.add(name.text());
    }
    return List.copyOf(names);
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
