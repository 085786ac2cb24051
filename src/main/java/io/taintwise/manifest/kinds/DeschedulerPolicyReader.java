package io.taintwise.manifest.kinds;

import static io.taintwise.fact.outcome.WarningCode.DESCHEDULER_IDLE;
import static java.util.Objects.requireNonNullElse;

import io.taintwise.fact.outcome.WarningCode;
import io.taintwise.fact.policy.DeschedulerDryRun;
import io.taintwise.fact.policy.DeschedulerPolicy;
import io.taintwise.fact.policy.DeschedulerProfile;
import io.taintwise.fact.policy.Evictor;
import io.taintwise.fact.policy.ProtectedNamespaces;
import io.taintwise.fact.policy.TaintListEntry;
import io.taintwise.fact.policy.VendorPlugin;
import io.taintwise.fact.value.Selector;
import io.taintwise.manifest.syntax.Field;
import io.taintwise.manifest.syntax.Value;
import io.taintwise.problem.Spelling;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads the descheduler's policy, and refuses what the descheduler would refuse to start on. */
public final class DeschedulerPolicyReader {
  static final String PLUGIN = "RemovePodsViolatingNodeTaints";
  private static final String EVICTOR = "DefaultEvictor";
  private static final Map<String, List<String>> PLUGINS_BY_POINT =
      new TreeMap<>(
          Map.of(
              "deschedule",
              List.of(
                  PLUGIN,
                  "PodLifeTime",
                  "RemoveFailedPods",
                  "RemovePodsHavingTooManyRestarts",
                  "RemovePodsViolatingInterPodAntiAffinity",
                  "RemovePodsViolatingNodeAffinity"),
              "balance",
              List.of(
                  "RemoveDuplicates",
                  "LowNodeUtilization",
                  "HighNodeUtilization",
                  "RemovePodsViolatingTopologySpreadConstraint"),
              "filter",
              List.of(EVICTOR),
              "preevictionfilter",
              List.of(EVICTOR)));

  /** The plugins of the stock descheduler. */
  public static final List<String> REGISTERED =
      PLUGINS_BY_POINT.values().stream().flatMap(List::stream).distinct().toList();

  /** Changing the version alone gives a policy that loads, and evicts nothing. */
  private static final String CONVERSION =
      "To convert it, set descheduler/v1alpha2 and replace `strategies` by `profiles: [{name: default, pluginConfig: [{name: %1$s, args: {…}}], plugins: {deschedule: {enabled: [%1$s]}}}]`. A strategy's params go under its args, and top-level keys such as evictLocalStoragePods under those of DefaultEvictor"
          .formatted(PLUGIN);

  private DeschedulerPolicyReader() {}

  /** Whether the build has it is for the Settings to say. */
  private static boolean isVendors(String plugin) {
    return !plugin.isEmpty() && !REGISTERED.contains(plugin);
  }

  static Object policy(ObjectDraft draft) {
    Field root = draft.root();
    Field version = root.get("apiVersion");
    if (version.text().equals("descheduler/v1alpha1")) {
      version.error("descheduler/v1alpha1 was removed in descheduler 0.31. " + CONVERSION);
      return new DeschedulerPolicy(draft.ref(), Selector.EVERYTHING, null, null, null);
    }
    if (root.get("strategies").present()) {
      root.get("strategies")
          .warn(DESCHEDULER_IDLE, "belongs to descheduler/v1alpha1. " + CONVERSION);
    }
    Field annotations = root.lenient().get("metadata").get("annotations");
    if (annotations.get(EmbeddedPolicy.DRY_RUN).present()) {
      draft.state(new DeschedulerDryRun(annotations.get(EmbeddedPolicy.DRY_RUN).text()));
    }
    if (annotations.get(EmbeddedPolicy.PROTECTED_PREFIX).present()) {
      draft.state(new ProtectedNamespaces(annotations.get(EmbeddedPolicy.PROTECTED_PREFIX).text()));
    }
    warnOfDropped(root, Outlines.of("deschedulerPolicy").keys());
    if (version.text().isEmpty()) {
      version.warn(DESCHEDULER_IDLE, "is missing, so the descheduler reads nothing of this policy");
      return new DeschedulerPolicy(draft.ref(), Selector.EVERYTHING, null, null, null);
    }
    version.oneOf("descheduler/v1alpha2");
    root.get("gracePeriodSeconds").integer();
    root.get("evictionFailureEventNotification").flag();
    Set<String> names = new HashSet<>();
    for (Field profile : root.get("profiles").items()) {
      String name = profile.get("name").textOr("unnamed");
      while (!names.add(name)) {
        name += "#" + (profile.index() + 1);
      }
      draft.state(profile(draft, profile, name));
    }
    return new DeschedulerPolicy(
        draft.ref(),
        requireNonNullElse(root.get("nodeSelector").parsed(Selectors::parse), Selector.EVERYTHING),
        root.get("maxNoOfPodsToEvictPerNode").count(),
        root.get("maxNoOfPodsToEvictPerNamespace").count(),
        root.get("maxNoOfPodsToEvictTotal").count());
  }

  private static DeschedulerProfile profile(ObjectDraft draft, Field profile, String name) {
    warnOfDropped(profile, "name", "pluginConfig", "plugins");
    Map<String, List<Field>> configured = new HashMap<>();
    for (Field config : profile.get("pluginConfig").items()) {
      warnOfDropped(config, "name", "args");
      Field named = config.get("name").required();
      if (isVendors(named.text())) {
        draft.state(new VendorPlugin(named.text(), named.path()));
      } else {
        named.oneOf(REGISTERED);
      }
      List<Field> entries = configured.computeIfAbsent(named.text(), plugin -> new ArrayList<>());
      if (!entries.isEmpty()) {
        config.warn(
            WarningCode.REPEATED_KEY,
            "this plugin is configured twice, and only its first entry is used");
      }
      entries.add(config.get("args"));
    }
    boolean enabled = enabled(profile, configured.keySet()).contains(PLUGIN);
    if (!enabled && configured.containsKey(PLUGIN)) {
      String fault = " is configured but not under deschedule.enabled, so it evicts nothing";
      profile.get("plugins").warn(DESCHEDULER_IDLE, PLUGIN + fault);
    }
    Evictor evictor = first(configured.get(EVICTOR), EvictorReader::evictor);
    return first(configured.get(PLUGIN), args -> plugin(draft, args, name, enabled, evictor));
  }

  /** Every entry is validated, and the first is used. With none, the defaults apply. */
  private static <T> T first(@Nullable List<Field> entries, Function<Field, T> reader) {
    return entries == null
        ? reader.apply(Field.quiet(Value.of(Map.of(), 0)))
        : entries.stream().map(reader).toList().get(0);
  }

  private static Set<String> enabled(Field profile, Set<String> configured) {
    Field plugins = profile.get("plugins");
    warnOfDropped(
        plugins, "deschedule", "balance", "filter", "preevictionfilter", "presort", "sort");
    Set<String> enabled = new HashSet<>();
    for (Map.Entry<String, List<String>> allowed : PLUGINS_BY_POINT.entrySet()) {
      Field point = plugins.get(allowed.getKey());
      warnOfDropped(point, "enabled", "disabled");
      if (!point.get("disabled").texts().isEmpty()) {
        point.get("disabled").warn(WarningCode.NO_EFFECT, "the descheduler never reads this list");
      }
      for (Field entry : point.get("enabled").items()) {
        String plugin = entry.text();
        String unread = plugin + " is not evaluated, so the descheduler may evict more";
        enabled.add(plugin);
        if (isVendors(plugin) && configured.contains(plugin)) {
          entry.warn(WarningCode.DESCHEDULER_PARTLY_READ, unread + " or less than is shown");
        } else if (allowed.getValue().contains(entry.required().oneOf(allowed.getValue()))
            && !plugin.equals(EVICTOR)) {
          if (!configured.contains(plugin)) {
            refuseUnconfigured(plugin, profile.get("pluginConfig"));
          }
          if (!plugin.equals(PLUGIN)) {
            entry.warn(WarningCode.DESCHEDULER_PARTLY_READ, unread + " than is shown");
          }
        }
      }
    }
    return enabled;
  }

  private static void refuseUnconfigured(String plugin, Field configs) {
    configs.items().stream()
        .map(config -> config.get("name"))
        .filter(name -> isVendors(name.text()) && Spelling.isNear(name.text(), plugin))
        .forEach(misspelt -> misspelt.oneOf(REGISTERED));
    configs.error(plugin + " is enabled, so it needs an entry here");
  }

  private static DeschedulerProfile plugin(
      ObjectDraft draft, Field args, String name, boolean enabled, Evictor evictor) {
    args.only(Outlines.of("taintPluginArgs").keys());
    Field namespaces = args.get("namespaces").only("include", "exclude");
    List<String> include = namespaces.get("include").texts();
    List<String> exclude = namespaces.get("exclude").texts();
    if (!include.isEmpty() && !exclude.isEmpty()) {
      namespaces.error("only one of include and exclude may be set");
    }
    List<String> excludedTaints = taintList(draft, args.get("excludedTaints"));
    Field included = args.get("includedTaints");
    List<String> includedTaints = taintList(draft, included);
    if (!excludedTaints.isEmpty() && !includedTaints.isEmpty()) {
      included.error("only one of includedTaints and excludedTaints may be set");
    }
    if (included.present() && includedTaints.isEmpty()) {
      included.warn(
          WarningCode.NEVER_MATCHES,
          "an empty list includes no taint; leave it out to include all");
    }
    return new DeschedulerProfile(
        name,
        enabled,
        include,
        exclude,
        Selectors.STRICT.read(args.get("labelSelector")),
        args.get("includePreferNoSchedule").flag(),
        excludedTaints,
        included.present() ? includedTaints : null,
        evictor);
  }

  private static List<String> taintList(ObjectDraft draft, Field list) {
    list.items()
        .forEach(entry -> draft.state(new TaintListEntry(list.key(), entry.path(), entry.text())));
    return list.texts();
  }

  private static void warnOfDropped(Field map, String... read) {
    map.warnOfOthers("the descheduler ignores this key", read);
  }
}
