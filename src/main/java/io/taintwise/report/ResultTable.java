package io.taintwise.report;

import static io.taintwise.report.Terminal.safe;
import static io.taintwise.report.Terminal.some;
import static java.util.Comparator.comparing;
import static java.util.Comparator.naturalOrder;
import static java.util.Comparator.nullsLast;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import io.taintwise.engine.Action;
import io.taintwise.engine.Decision;
import io.taintwise.engine.Origin;
import io.taintwise.engine.Result;
import io.taintwise.engine.placement.Placement;
import io.taintwise.fact.value.Taint;
import java.io.PrintWriter;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A result for a terminal. Decisions that differ only in their workload share a heading. */
public final class ResultTable {
  private static final int MOST_NAMES = 4;
  private static final int MOST_REASONS = 10;

  private ResultTable() {}

  public static void print(
      PrintWriter out, Result result, Map<String, Integer> kinds, Collection<String> policies) {
    out.println("Evaluated at " + result.now() + " with revision " + result.revision());
    String read =
        kinds.entrySet().stream()
            .map(each -> each.getValue() + " " + each.getKey())
            .collect(joining(", "));
    out.println("Read:     " + (kinds.isEmpty() ? "nothing" : safe(read)));
    out.println("Policies: " + (policies.isEmpty() ? "none" : safe(some(policies, 12))));
    taints(out, result.targets());
    decisions(out, result.decisions(), result.now());
    placements(out, result.placements());
    DoubtJson.print(new Sections(out, false), DoubtJson.all(result.doubts()));
    out.println();
    out.println(
        (result.doubts().isEmpty() ? "" : DoubtJson.verdict(result.doubts()))
            + summary(result.decisions(), result.now()));
    if (result.decisions().stream().anyMatch(Decision::advisory)) {
      out.println(
          "Advisory: a stock controller would overrule this, unless it is switched off; see docs/guards.md.");
    }
  }

  private static void taints(PrintWriter out, List<Result.TargetState> targets) {
    Table table = new Table("TARGET", "TAINTS");
    for (Result.TargetState state : targets) {
      for (int index = 0; index < state.taints().size(); index++) {
        table.row(index == 0 ? state.target().ref() : "", state.taints().get(index).taint());
      }
    }
    section(out, table);
  }

  /** Prints each group of decisions, followed by its rule and reason. */
  public static void decisions(PrintWriter out, List<Decision> decisions, Instant now) {
    record Group(Action action, Taint taint, Origin origin) {}
    List<Decision> sorted = new ArrayList<>(decisions);
    sorted.sort(comparing(Decision::action).thenComparing(Decision::at, nullsLast(naturalOrder())));
    Map<Group, List<Decision>> groups = new LinkedHashMap<>();
    for (Decision each : sorted) {
      Group group = new Group(each.action(), each.taint(), each.origin());
      groups.computeIfAbsent(group, first -> new ArrayList<>()).add(each);
    }
    Table table = new Table("ACTION", "WORKLOAD OR TAINT", "TARGET", "WHEN");
    for (List<Decision> members : groups.values()) {
      for (Decision each : members) {
        Object subject = each.workload() != null ? each.workload() : each.taint();
        table.row(action(each), subject, each.target(), when(each, now));
      }
      Decision first = members.get(0);
      String reason = first.origin().reason();
      boolean named = first.workload() == null || reason.contains(first.taint().toString());
      String under = named ? "" : "under " + first.taint() + ": ";
      table.note("  " + under + reason + " [" + first.origin().rule() + "]");
    }
    section(out, table);
  }

  public static String action(Decision decision) {
    return decision.action()
        + (decision.held() == null ? "" : " " + decision.held())
        + (decision.advisory() ? " (advisory)" : "");
  }

  /**
   * The time to show for a decision: when it ends, or else an eviction's deadline; otherwise empty.
   */
  public static String when(Decision decision, Instant now) {
    Instant until = decision.until();
    Instant at = decision.at();
    if (until != null) {
      return "until " + Terminal.when(until, now);
    }
    return decision.action() == Action.EVICT && at != null ? Terminal.when(at, now) : "";
  }

  private static void placements(PrintWriter out, List<Placement> placements) {
    for (Placement placement : placements) {
      if (placement.blocked().isEmpty()) {
        continue;
      }
      out.println();
      out.println(safe(some(placement.workloads(), MOST_NAMES)) + " may not be placed on");
      for (Placement.Blocked each : placement.blocked().stream().limit(MOST_REASONS).toList()) {
        out.println("  " + safe(some(each.targets(), MOST_NAMES) + ": " + each.reason()));
      }
      int more = placement.blocked().size() - MOST_REASONS;
      if (more > 0) {
        out.println("  and others, for " + more + " more reasons; -o json lists all");
      }
    }
  }

  private static String summary(List<Decision> decisions, Instant now) {
    Map<Action, Long> counts = decisions.stream().collect(groupingBy(Decision::action, counting()));
    long due = decisions.stream().filter(each -> each.isDue(now)).count();
    return "Evictions: %d due, %d coming. Held: %d. Kept: %d. Taints: %d to add, %d to remove."
        .formatted(
            due,
            counts.getOrDefault(Action.EVICT, 0L) - due,
            counts.getOrDefault(Action.HOLD, 0L),
            counts.getOrDefault(Action.KEEP, 0L),
            counts.getOrDefault(Action.ADD_TAINT, 0L),
            counts.getOrDefault(Action.REMOVE_TAINT, 0L));
  }

  private static void section(PrintWriter out, Table table) {
    if (!table.isEmpty()) {
      out.println();
      table.print(out, "");
    }
  }
}
