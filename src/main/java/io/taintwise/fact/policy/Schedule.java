package io.taintwise.fact.policy;

import static java.util.Comparator.naturalOrder;
import static java.util.Objects.requireNonNullElse;

import java.time.DayOfWeek;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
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

  private static final List<String> WEEK = List.of("Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun");
  private static final Pattern WRITTEN =
      Pattern.compile(
          "(?:(DAY(?:-DAY)?(?:, ?DAY(?:-DAY)?){0,6}) +)?(TIME)-(TIME|24:00)"
              .replace("DAY", "(?:" + String.join("|", WEEK) + ")")
              .replace("TIME", "(?:[01]?[0-9]|2[0-3]):[0-5][0-9]"));

  /**
   * Reads a window such as {@code Mon-Fri 09:00-17:00}, {@code Sat,Sun 00:00-24:00} or {@code
   * 22:00-06:00}. Anything else fails the rule.
   */
  public static Schedule of(String window, String timeZone) {
    Matcher parts = WRITTEN.matcher(window.strip());
    if (!parts.matches() || parts.group(2).equals(parts.group(3))) {
      throw new IllegalArgumentException(
          "`" + window + "` is not a window, such as Mon-Fri 09:00-17:00 or 22:00-06:00");
    } else if (!ZoneId.getAvailableZoneIds().contains(timeZone)) {
      throw new IllegalArgumentException(
          "`" + timeZone + "` is not a time zone, such as Europe/Berlin or UTC");
    }
    Set<DayOfWeek> days = new TreeSet<>();
    for (String range : requireNonNullElse(parts.group(1), "Mon-Sun").split(", ?", -1)) {
      int first = WEEK.indexOf(range.substring(0, 3));
      int length =
          Math.floorMod(WEEK.indexOf(range.substring(range.length() - 3)) - first, WEEK.size());
      IntStream.rangeClosed(first, first + length)
          .forEach(day -> days.add(DayOfWeek.MONDAY.plus(day)));
    }
    DateTimeFormatter time = DateTimeFormatter.ofPattern("H:mm", Locale.ROOT);
    return new Schedule(
        List.of(
            new Window(
                days,
                LocalTime.parse(parts.group(2), time),
                LocalTime.parse(parts.group(3), time),
                ZoneId.of(timeZone))));
  }

  /** The first opening or closing after this time. */
  public Instant nextChange(Instant time) {
    return around(time, DAYS_AHEAD)
        .flatMap(span -> Stream.of(span.opens(), span.closes()))
        .filter(time::isBefore)
        .min(naturalOrder())
        .orElseThrow();
  }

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
