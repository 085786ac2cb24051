package io.taintwise.fact.policy;

import static java.util.Comparator.naturalOrder;

import java.time.DayOfWeek;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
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
    return windows.stream()
        .flatMap(
            window ->
                IntStream.rangeClosed(-1, daysAhead)
                    .mapToObj(LocalDate.ofInstant(time, window.zone())::plusDays)
                    .filter(day -> window.days().contains(day.getDayOfWeek()))
                    .map(
                        day ->
                            new Span(
                                ZonedDateTime.of(day, window.from(), window.zone()).toInstant(),
                                ZonedDateTime.of(
                                        window.to().isAfter(window.from()) ? day : day.plusDays(1),
                                        window.to(),
                                        window.zone())
                                    .toInstant())))
        .filter(span -> span.opens().isBefore(span.closes()));
  }
}
