package io.taintwise.manifest.kinds;

import static java.util.Objects.requireNonNullElse;

import io.taintwise.fact.policy.ConditionTest;
import io.taintwise.fact.policy.EvictionExemption;
import io.taintwise.fact.policy.EvictionGuard;
import io.taintwise.fact.policy.Schedule;
import io.taintwise.fact.policy.Share;
import io.taintwise.fact.policy.TaintPattern;
import io.taintwise.fact.policy.TaintPolicy;
import io.taintwise.fact.value.Names;
import io.taintwise.fact.value.Times;
import io.taintwise.manifest.Formats;
import io.taintwise.manifest.syntax.Field;
import io.taintwise.manifest.syntax.Tokens;
import io.taintwise.problem.Spelling;
import java.time.DateTimeException;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Reads the policy kinds of taintwise/v1alpha1. Anything unknown or unusable in them is an error.
 */
final class OwnPolicyReader {
  private static final Pattern PERCENT = Pattern.compile("(100|[0-9]{1,2})%");
  private static final Pattern TIME = Pattern.compile("([01]?[0-9]|2[0-3]):[0-5][0-9]|24:00");
  private static final List<String> DAYS = List.of("Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun");

  private static final List<String> ORDERS =
      List.of("Deadline", "LowestPriority", "HighestOrdinal");

  private OwnPolicyReader() {}

  static Object taintPolicy(ObjectDraft draft) {
    Field spec =
        SettingsReader.ownSpec(draft)
            .required()
            .only(
                "targetKind",
                "selector",
                "addOnConditions",
                "addAfter",
                "removeOnConditions",
                "removeAfter",
                "maxTainted",
                "taints",
                "evictAfter");
    if (spec.get("evictAfter").present()
        && spec.get("taints").items().stream()
            .noneMatch(taint -> taint.get("effect").text().equals("NoSchedule"))) {
      spec.get("evictAfter")
          .error(
              "needs a taint with the effect NoSchedule; under NoExecute, tolerations set the time");
    }
    String kind = spec.get("targetKind").required().oneOf(List.of("Node", "Cluster"));
    spec.get("taints").items().forEach(taint -> taint.only("key", "value", "effect"));
    List<ConditionTest> addOn = tests(draft, spec.get("addOnConditions"));
    List<ConditionTest> removeOn = tests(draft, spec.get("removeOnConditions"));
    if (addOn.isEmpty() && removeOn.isEmpty()) {
      spec.get("addOnConditions").error("is required, unless there are removeOnConditions");
    }
    return new TaintPolicy(
        draft.ref(),
        draft.created(),
        kind,
        Selectors.strict(spec.get("selector")),
        addOn,
        delay(spec.get("addAfter")),
        removeOn,
        delay(spec.get("removeAfter")),
        share(spec.get("maxTainted")),
        ClusterTaintPolicyReader.taints(
            spec.get("taints"),
            kind.equals("Cluster") ? TargetReader.CLUSTER_EFFECTS : TargetReader.NODE_EFFECTS,
            Field::error),
        spec.get("evictAfter").parsed(Formats::delay),
        draft.projection());
  }

  static Object exemption(ObjectDraft draft) {
    Field spec =
        SettingsReader.ownSpec(draft)
            .required()
            .only("taints", "namespaces", "selector", "expires");
    EvictionExemption exemption =
        new EvictionExemption(
            draft.ref(),
            spec.get("taints").each(OwnPolicyReader::pattern),
            namespaces(spec),
            Selectors.strict(spec.get("selector")),
            spec.get("expires").parsed(Times::instant),
            draft.projection());
    if (exemption.taints().isEmpty()
        && exemption.namespaces().isEmpty()
        && exemption.selector().matchesEverything()
        && exemption.expires() == null) {
      spec.warn("is empty, so it exempts every workload from every eviction");
    }
    return exemption;
  }

  static Object guard(ObjectDraft draft) {
    Field spec =
        SettingsReader.ownSpec(draft)
            .required()
            .only(
                "namespaces",
                "selector",
                "haltAboveUnhealthy",
                "requireDestination",
                "respectDisruptionBudgets",
                "maxEvictions",
                "per",
                "windows",
                "frozen",
                "order",
                "emergencyTaints");
    Field windows = spec.get("windows");
    if (windows.present() && windows.items().isEmpty()) {
      windows.error("needs at least one window; to hold everything, use frozen: true");
    }
    if (spec.get("per").present() && !spec.get("maxEvictions").present()) {
      spec.get("per").warn("has no effect without maxEvictions");
    }
    return new EvictionGuard(
        draft.ref(),
        namespaces(spec),
        Selectors.strict(spec.get("selector")),
        share(spec.get("haltAboveUnhealthy")),
        spec.get("requireDestination").flag(),
        spec.get("respectDisruptionBudgets").flag(),
        spec.get("maxEvictions").count(),
        requireNonNullElse(spec.get("per").parsed(Formats::period), Duration.ofMinutes(5)),
        windows.present() ? new Schedule(windows.each(OwnPolicyReader::window)) : null,
        spec.get("frozen").flag(),
        spec.get("order").present() ? spec.get("order").oneOf(ORDERS) : ORDERS.get(0),
        spec.get("emergencyTaints").each(OwnPolicyReader::pattern),
        draft.projection());
  }

  private static List<ConditionTest> tests(ObjectDraft draft, Field list) {
    list.items().forEach(test -> test.only("conditionType", "operator", "statusValues"));
    return ClusterTaintPolicyReader.tests(draft, list, Field::error);
  }

  private static Duration delay(Field field) {
    return requireNonNullElse(field.parsed(Formats::delay), Duration.ZERO);
  }

  static @Nullable Share share(Field field) {
    if (field.is(Tokens.Token.NUMBER)) {
      return new Share(requireNonNullElse(field.count(), 0L), false);
    }
    return field.parsed(
        text -> {
          if (!PERCENT.matcher(text).matches()) {
            throw new IllegalArgumentException(
                "`" + text + "` is neither a number nor a whole percentage from 0% to 100%");
          }
          return new Share(Long.parseLong(text.replace("%", "")), true);
        });
  }

  /** A name that no namespace can have would silently protect nothing. */
  static List<String> namespaces(Field spec) {
    return spec.get("namespaces")
        .each(
            entry -> {
              if (!entry.text().matches("[a-z0-9]([a-z0-9-]{0,61}[a-z0-9])?")) {
                entry.error("`" + entry.text() + "` is not the name of a namespace");
              }
              return entry.text();
            });
  }

  static TaintPattern pattern(Field entry) {
    String text = entry.text();
    // A prefix is usable if one more letter, or the rest of a domain, could complete it.
    String[] pair =
        (text.endsWith("*") ? text.substring(0, text.length() - 1) + "x" : text).split("=", 2);
    boolean key =
        Names.isKey(pair[0])
            || (text.endsWith("*") && pair.length == 1 && Names.isKey(pair[0] + "/x"));
    if (!key || (pair.length == 2 && (pair[1].isEmpty() || !Names.isValue(pair[1])))) {
      entry.error("`" + text + "` is not a key, key=value, or a prefix that ends in *");
    }
    return new TaintPattern(text);
  }

  private static Schedule.Window window(Field window) {
    window.only("days", "from", "to", "timeZone");
    Field days = window.get("days");
    if (days.present() && days.items().isEmpty()) {
      days.error("needs at least one day; leave it out for every day");
    }
    List<String> named = days.present() ? days.each(day -> day.required().oneOf(DAYS)) : DAYS;
    LocalTime from = time(window.get("from"));
    LocalTime to = time(window.get("to"));
    if (window.get("from").text().equals("24:00")) {
      window.get("from").error("write 00:00, on the next day");
    }
    if (window.get("to").present() && from.equals(to) && !window.get("to").text().equals("24:00")) {
      window.get("to").error("must differ from `from`; a whole day is 00:00 to 24:00");
    }
    return new Schedule.Window(
        named.stream()
            .filter(DAYS::contains)
            .map(day -> DayOfWeek.of(DAYS.indexOf(day) + 1))
            .collect(Collectors.toCollection(TreeSet::new)),
        from,
        to,
        requireNonNullElse(window.get("timeZone").parsed(OwnPolicyReader::zone), ZoneOffset.UTC));
  }

  private static LocalTime time(Field field) {
    return requireNonNullElse(
        field
            .required()
            .parsed(
                text -> {
                  if (!TIME.matcher(text).matches()) {
                    throw new IllegalArgumentException(
                        "`" + text + "` is not a time of day, such as 22:00");
                  }
                  return LocalTime.of(
                      Integer.parseInt(text.substring(0, text.indexOf(':'))) % 24,
                      Integer.parseInt(text.substring(text.indexOf(':') + 1)));
                }),
        LocalTime.MIN);
  }

  private static ZoneId zone(String text) {
    try {
      return ZoneId.of(text);
    } catch (DateTimeException unknown) {
      throw new IllegalArgumentException(
          "`"
              + text
              + "` is not a time zone, such as Europe/Berlin"
              + Spelling.suggestion(text, ZoneId.getAvailableZoneIds()),
          unknown);
    }
  }
}
