package io.taintwise.service;

import io.taintwise.rulebook.Sources;
import io.taintwise.service.alerts.AlertWriter;
import io.taintwise.service.notify.Receiver;
import io.taintwise.service.store.EventLog;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What a service is connected to, beside its store.
 *
 * @param shadow reads the files of a shadow set; null for none
 * @param receiver of events; null for none
 * @param notified the events that it gets
 */
public record Connections(
    AlertWriter.Options alerts,
    @Nullable Supplier<Sources> shadow,
    @Nullable Receiver receiver,
    Predicate<EventLog.Entry> notified) {
  public static final Connections NONE =
      new Connections(AlertWriter.Options.USUAL, null, null, event -> true);
}
