package io.taintwise.manifest.kinds;

import io.taintwise.fact.outcome.WarningCode;
import io.taintwise.fact.value.Effect;
import io.taintwise.fact.value.ListedToleration;
import io.taintwise.fact.value.Names;
import io.taintwise.fact.value.Toleration;
import io.taintwise.fact.value.TolerationList;
import io.taintwise.manifest.syntax.Field;
import java.util.ArrayList;
import java.util.List;

/** Reads tolerations. Kubernetes validates a pod's, and Karmada admits anything on a binding. */
final class TolerationReader {

  private TolerationReader() {}

  static TolerationList ofPod(Field spec, Interner shared) {
    List<ListedToleration> entries = new ArrayList<>();
    for (Field entry : spec.get("tolerations").bounded("tolerations").items()) {
      ListedToleration listed = listed("Node", entry, entry.index(), shared);
      validate(entry, listed, shared);
      entries.add(listed);
    }
    return shared.of(new TolerationList("Node", List.copyOf(entries)));
  }

  static TolerationList ofBinding(Field placement, Interner shared) {
    List<ListedToleration> entries = new ArrayList<>();
    for (Field entry : placement.get("clusterTolerations").bounded("tolerations").items()) {
      ListedToleration listed = listed("Cluster", entry, entries.size(), shared);
      String operator = listed.toleration().operator();
      if (!operator.equals("Equal") && !operator.equals("Exists")) {
        String fault =
            "Karmada knows only Equal and Exists, so `" + operator + "` tolerates nothing";
        entry.get("operator").warn(WarningCode.NEVER_MATCHES, fault);
      }
      if (hasUnknownEffect(entry, listed)) {
        warnOfNoMatch(entry.get("effect"), "NoSchedule or NoExecute");
      } else {
        entries.add(listed);
      }
    }
    return shared.of(new TolerationList("Cluster", List.copyOf(entries)));
  }

  private static void warnOfNoMatch(Field field, String expected) {
    String fault = "`" + field.text() + "` is not " + expected + ", so this tolerates nothing";
    field.warn(WarningCode.NEVER_MATCHES, fault);
  }

  private static ListedToleration listed(
      String targetKind, Field entry, int position, Interner shared) {
    String key = entry.get("key").text();
    String operator = entry.get("operator").textOr("Equal");
    String value = entry.get("value").text();
    Effect effect = Effect.written(entry.get("effect").text());
    Toleration toleration = new Toleration(targetKind, key, operator, value, effect);
    return new ListedToleration(
        position, shared.of(toleration), entry.get("tolerationSeconds").integer());
  }

  private static boolean hasUnknownEffect(Field entry, ListedToleration listed) {
    return listed.toleration().effect() == null && !entry.get("effect").text().isEmpty();
  }

  private static void validate(Field entry, ListedToleration listed, Interner shared) {
    Toleration toleration = listed.toleration();
    String value = toleration.value();
    if (toleration.key().isEmpty()) {
      if (!toleration.operator().equals("Exists")) {
        entry.get("operator").error("must be Exists when there is no key");
      }
    } else if (!shared.isKey(toleration.key())) {
      entry.get("key").error(Names.badKey(toleration.key()));
    }
    switch (toleration.operator()) {
      case "Exists" -> {
        if (!value.isEmpty()) {
          entry.get("operator").error("Exists takes no value");
        }
      }
      case "Equal" -> {
        if (!Names.isValue(value)) {
          entry.get("operator").error("Equal needs a valid value, and " + Names.badValue(value));
        }
      }
      case "Lt", "Gt" -> {
        if (toleration.number() == null) {
          warnOfNoMatch(entry.get("value"), "a plain integer");
        }
      }
      default -> entry.get("operator").oneOf("Equal", "Exists", "Lt", "Gt");
    }
    if (hasUnknownEffect(entry, listed)) {
      entry.get("effect").oneOf(TargetReader.NODE_EFFECTS);
    } else if (listed.seconds() != null && toleration.effect() != Effect.NO_EXECUTE) {
      entry.get("effect").error("must be NoExecute when tolerationSeconds is set");
    }
  }
}
