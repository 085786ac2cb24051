package io.taintwise.service.alerts;

import io.taintwise.fact.object.TargetAlert;
import io.taintwise.fact.value.Ref;
import io.taintwise.fact.value.Times;
import io.taintwise.manifest.syntax.Text;
import java.time.Instant;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a notification says of one alert.
 *
 * @param changed its {@code startsAt} if it fires, or else its {@code endsAt}; null if not given
 */
record Notice(Map<String, String> labels, boolean firing, @Nullable Instant changed) {
  String type() {
    return labels.getOrDefault("alertname", "");
  }

  /** Alertmanager, too, tells alerts apart by all their labels. */
  Ref ref() {
    return new Ref("TargetAlert", "", Text.digest(labels.toString(), 16));
  }

  boolean isOlderThan(TargetAlert held) {
    return Times.isLater(held.changed(), changed);
  }

  boolean isNewerThan(TargetAlert held) {
    return Times.isLater(changed, held.changed());
  }
}
