package io.taintwise.analysis.replay;

import static io.taintwise.problem.Shell.name;
import static java.util.Comparator.comparing;
import static java.util.Comparator.nullsFirst;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import io.taintwise.analysis.ProgressListener;
import io.taintwise.engine.Action;
import io.taintwise.fact.value.Ref;
import io.taintwise.fact.value.Times;
import io.taintwise.report.DecisionJson;
import io.taintwise.report.Section;
import io.taintwise.report.WarningJson;
import io.taintwise.rulebook.RuleSet;
import java.io.PrintWriter;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What other rules would have decided differently. It is also the JSON form. */
public record Replay(
    Instant since,
    Instant until,
    Summary summary,
    List<Difference> differences,
    List<String> notes,
    List<WarningJson> warnings) {
  private static final String NOTE =
      "The recorded fleet does not react to the other decisions: a pod that they spare still goes when it really went, and one that they evict stays.";

  /** How a taint or an eviction differs. */
  public enum Change {
    ADDED,
    MOVED,
    SPARED;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** {@code evictionsAdded} also counts those that come sooner. */
  public record Summary(long added, long moved, long spared, long evictionsAdded) {}

  /**
   * One taint or eviction.
   *
   * @param at when the other rules decide it; for a spared one, when it really was
   * @param was when a moved one really was
   * @param heldBecause what last held or kept a spared one, if anything did
   */
  public record Difference(
      Change change,
      Instant at,
      @Nullable Instant was,
      DecisionJson decision,
      @Nullable String heldBecause) {}

  /** {@code recorded} is the timeline under the rules that were in force. */
  public static Replay of(
      Recording recording,
      List<Timeline.Outcome> recorded,
      Function<Recording.Revision, RuleSet> rulesFor,
      ProgressListener pace) {
    Timeline other = new Timeline();
    Playback.run(recording, rulesFor, other, pace).close();
    Map<String, Deque<Timeline.Outcome>> unmatched = new HashMap<>();
    recorded.forEach(
        each ->
            unmatched.computeIfAbsent(each.decision().id(), first -> new ArrayDeque<>()).add(each));
    List<Timeline.Outcome> others = new ArrayList<>(other.outcomes());
    // A taint may come and go many times, so those at the same time are paired first.
    others.removeIf(each -> takeSame(unmatched.get(each.decision().id()), each));
    List<Difference> differences = new ArrayList<>();
    for (Timeline.Outcome each : others) {
      Timeline.Outcome was =
          unmatched.getOrDefault(each.decision().id(), new ArrayDeque<>()).poll();
      if (!each.overtaken() || (was != null && !was.overtaken())) {
        differences.add(
            new Difference(
                was == null ? Change.ADDED : Change.MOVED,
                each.at(),
                was == null ? null : was.at(),
                each.decision(),
                null));
      }
    }
    unmatched.values().stream()
        .flatMap(Deque::stream)
        .filter(each -> !each.overtaken())
        .forEach(
            each ->
                differences.add(
                    new Difference(
                        Change.SPARED,
                        each.at(),
                        null,
                        each.decision(),
                        other.stopOf(each.decision()))));
    differences.sort(
        comparing(Difference::at)
            .thenComparing(each -> each.decision().target())
            .thenComparing(
                each -> each.decision().workload(), nullsFirst(Comparator.<Ref>naturalOrder()))
            .thenComparing(each -> each.decision().id()));
    Map<Change, Long> counts =
        differences.stream().collect(groupingBy(Difference::change, counting()));
    return new Replay(
        recording.since(),
        recording.until(),
        new Summary(
            counts.getOrDefault(Change.ADDED, 0L),
            counts.getOrDefault(Change.MOVED, 0L),
            counts.getOrDefault(Change.SPARED, 0L),
            differences.stream()
                .filter(
                    each ->
                        each.decision().action() == Action.EVICT
                            && (each.change() == Change.ADDED
                                || Times.isLater(each.was(), each.at())))
                .count()),
        differences,
        List.of(NOTE),
        WarningJson.all(other.ruleErrors()));
  }

  private static boolean takeSame(
      @Nullable Deque<Timeline.Outcome> recorded, Timeline.Outcome outcome) {
    return recorded != null
        && recorded.stream()
            .filter(each -> each.at().equals(outcome.at()))
            .findFirst()
            .map(recorded::remove)
            .orElse(false);
  }

  public void print(PrintWriter out) {
    out.println(
        "From "
            + since
            + " to "
            + until
            + ": "
            + (differences.isEmpty()
                ? "no difference."
                : summary.added()
                    + " added, "
                    + summary.moved()
                    + " moved, "
                    + summary.spared()
                    + " spared."));
    Section.of(
            "Differences",
            differences,
            200,
            "When|Change|Action|Workload or taint|Target|+Reason",
            each ->
                List.of(
                    each.at(),
                    each.change() + (each.was() == null ? "" : " from " + each.was()),
                    each.decision().action(),
                    requireNonNullElse(
                        each.decision().workload(),
                        each.decision().taint().key() + ":" + each.decision().taint().effect()),
                    each.decision().target(),
                    each.heldBecause() != null
                        ? "because " + each.heldBecause()
                        : each.decision().reason() + " [" + each.decision().rule() + "]"))
        .print(out);
    Section.of("Warnings", warnings, "Warning", each -> List.of(each.text())).print(out);
    out.println();
    notes.forEach(out::println);
  }
}
