package io.taintwise.analysis.replay;

import static java.util.Comparator.comparing;
import static java.util.Comparator.nullsFirst;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toCollection;

import io.taintwise.analysis.ProgressListener;
import io.taintwise.analysis.replay.Timeline.Outcome;
import io.taintwise.engine.Action;
import io.taintwise.fact.value.Ref;
import io.taintwise.fact.value.Times;
import io.taintwise.report.DecisionJson;
import io.taintwise.report.Sections;
import io.taintwise.report.WarningJson;
import io.taintwise.rulebook.RuleSet;
import java.io.PrintWriter;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.function.ToLongFunction;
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
      @Nullable String heldBecause) {
    private static final Comparator<Difference> ORDER =
        comparing(Difference::at)
            .thenComparing(each -> each.decision.target())
            .thenComparing(
                each -> each.decision.workload(), nullsFirst(Comparator.<Ref>naturalOrder()))
            .thenComparing(each -> each.decision.id());

    private boolean addsEviction() {
      return decision.action() == Action.EVICT
          && (change == Change.ADDED || Times.isLater(was, at));
    }

    private List<Object> row() {
      String how = change + (was == null ? "" : " from " + was);
      String taint = decision.taint().key() + ":" + decision.taint().effect();
      Object subject = requireNonNullElse(decision.workload(), taint);
      String reason = decision.reason() + " [" + decision.rule() + "]";
      String why = heldBecause != null ? "because " + heldBecause : reason;
      return List.of(at, how, decision.action(), subject, decision.target(), why);
    }
  }

  /** {@code recorded} is the timeline under the rules that were in force. */
  public static Replay of(
      Recording recording,
      List<Outcome> recorded,
      Function<Recording.Revision, RuleSet> rulesFor,
      ProgressListener pace) {
    Timeline other = new Timeline();
    Playback.run(recording, rulesFor, other, pace).close();
    Map<String, Deque<Outcome>> unmatched =
        recorded.stream()
            .collect(groupingBy(each -> each.decision().id(), toCollection(ArrayDeque::new)));
    List<Outcome> others = new ArrayList<>(other.outcomes());
    // A taint may come and go many times, so those at the same time are paired first.
    others.removeIf(each -> takeSame(unmatched.get(each.decision().id()), each));
    List<Difference> differences = new ArrayList<>();
    for (Outcome each : others) {
      Outcome was = unmatched.getOrDefault(each.decision().id(), new ArrayDeque<>()).poll();
      if (was == null && !each.overtaken()) {
        differences.add(new Difference(Change.ADDED, each.at(), null, each.decision(), null));
      } else if (was != null && !(each.overtaken() && was.overtaken())) {
        differences.add(new Difference(Change.MOVED, each.at(), was.at(), each.decision(), null));
      }
    }
    for (Outcome each : unmatched.values().stream().flatMap(Deque::stream).toList()) {
      if (!each.overtaken()) {
        String stop = other.stopOf(each.decision());
        differences.add(new Difference(Change.SPARED, each.at(), null, each.decision(), stop));
      }
    }
    differences.sort(Difference.ORDER);
    ToLongFunction<Change> count =
        change -> differences.stream().filter(each -> each.change() == change).count();
    Summary summary =
        new Summary(
            count.applyAsLong(Change.ADDED),
            count.applyAsLong(Change.MOVED),
            count.applyAsLong(Change.SPARED),
            differences.stream().filter(Difference::addsEviction).count());
    List<WarningJson> warnings = WarningJson.all(other.ruleErrors());
    return new Replay(
        recording.since(), recording.until(), summary, differences, List.of(NOTE), warnings);
  }

  private static boolean takeSame(@Nullable Deque<Outcome> recorded, Outcome outcome) {
    return recorded != null
        && recorded.stream()
            .filter(each -> each.at().equals(outcome.at()))
            .findFirst()
            .map(recorded::remove)
            .orElse(false);
  }

  public void print(PrintWriter out) {
    String counts =
        "%s added, %s moved, %s spared.".formatted(summary.added, summary.moved, summary.spared);
    String verdict = differences.isEmpty() ? "no difference." : counts;
    out.println("From " + since + " to " + until + ": " + verdict);
    String headings = "When|Change|Action|Workload or taint|Target|+Reason";
    Sections sections = new Sections(out, false);
    sections.print("Differences", differences, 200, headings, Difference::row);
    sections.print("Warnings", warnings, "Warning", List::of);
    out.println();
    notes.forEach(out::println);
  }
}
