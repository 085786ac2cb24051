package io.taintwise.fact.policy;

import static java.util.Comparator.naturalOrder;

import java.time.DayOfWeek;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Weekly windows of time. There is at least one. */
public record Schedule(List<Window> windows) {
  /**
   * One window. It opens on these days, and ends on the next day when {@code to} is not after
   * {@code from}.
   */
  public record Window(Set<DayOfWeek> days, LocalTime from, LocalTime to, ZoneId zone) {}

  private record Span(Instant opens, Instant closes) {}

  /** A change of the clocks can swallow a window, so the next one may be two weeks off. */
  private static final int DAYS_AHEAD = 15;

  public boolean isOpen(Instant time) {
    return around(time, 0)
        .anyMatch(span -> !time.isBefore(span.opens()) && time.isBefore(span.closes()));
  }

  /** The first opening after this time. */
  public Instant nextOpening(Instant time) {
    return around(time, DAYS_AHEAD)
        .map(Span::opens)
        .filter(time::isBefore)
        .min(naturalOrder())
        .orElseThrow();
  }

  private Stream<Span> around(Instant time, int daysAhead) {
    Stream.Builder<Span> spans = Stream.builder();
    for (Window window : windows) {
      for (int ahead = -1; ahead <= daysAhead; ahead++) {
        LocalDate day = LocalDate.ofInstant(time, window.zone()).plusDays(ahead);
        if (window.days().contains(day.getDayOfWeek())) {
          LocalDate lastDay = window.to().isAfter(window.from()) ? day : day.plusDays(1);
          Instant opens = day.atTime(window.from()).atZone(window.zone()).toInstant();
          spans.add(new Span(opens, lastDay.atTime(window.to()).atZone(window.zone()).toInstant()));
        }
      }
    }
    return spans.build().filter(span -> span.opens().isBefore(span.closes()));
  }
}
