package io.taintwise.analysis.plan;

import static io.taintwise.report.Terminal.some;
import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.joining;

import io.taintwise.analysis.where.WhereReport;
import io.taintwise.engine.Decision;
import io.taintwise.engine.placement.Landing;
import io.taintwise.fact.derived.taints.Tainted;
import io.taintwise.report.ResultTable;
import io.taintwise.report.Section;
import io.taintwise.report.Terminal;
import io.taintwise.simulation.Move;
import java.io.PrintWriter;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.apache.commons.lang3.StringUtils;

/** A {@link Plan} as text or Markdown. */
public final class PlanReport {

  private static final int MOST_NAMES = 3;

  private PlanReport() {}

  public static void print(PrintWriter out, Plan plan) {
    PlanVerdict.lines(plan).forEach(line -> out.println(Terminal.safe(line)));
    out.println();
    out.println(headline(plan));
    sections(plan).forEach(section -> section.print(out));
    out.println();
    plan.notes().forEach(out::println);
  }

  public static void printMarkdown(PrintWriter out, Plan plan) {
    List<String> verdict = PlanVerdict.lines(plan);
    out.println("### taintwise plan\n\n**" + verdict.get(0) + "**\n");
    for (String line : verdict.subList(1, verdict.size())) {
      out.println("- " + Section.code(StringUtils.removeStart(line, '-').strip()));
    }
    out.println("\n" + headline(plan));
    sections(plan).forEach(section -> section.printMarkdown(out));
    out.println("\n" + plan.notes().stream().map(Section::code).collect(joining(" ")));
  }

  private static String headline(Plan plan) {
    String next = plan.revision().equals(plan.newRevision()) ? "" : " to " + plan.newRevision();
    return "Plan at %s, revision %s%s: ".formatted(plan.now(), plan.revision(), next)
        + "%s eviction(s) added, %s moved, %s withdrawn."
            .formatted(plan.evictions().size(), plan.moved().size(), plan.withdrawn().size());
  }

  private static List<Section> sections(Plan plan) {
    Instant now = plan.now();
    Impact impact = plan.impact();
    Function<Decision, String> when = each -> ResultTable.when(each, now);
    Function<Decision, List<Object>> eviction =
        each -> List.of(when.apply(each), each.subject(), each.target(), each.origin().reason());
    Function<Tainted, List<Object>> taint = each -> List.of(each.target(), each.taint());
    List<Move> landings = new ArrayList<>(impact.landings());
    landings.sort(comparing(each -> each.landing().pending() == 0));
    return List.of(
        Section.of(
            "Applications left with no Ready replica",
            impact.outages(),
            "Application|Had|From",
            each -> List.of(each.application(), each.before(), Terminal.when(each.worstAt(), now))),
        Section.of(
            "Disruption budgets that NoExecute evictions bypass",
            impact.budgets(),
            "Budget|Allows|Evicted",
            each -> List.of(each.budget(), each.allowed(), each.evicted())),
        Section.of("Landings", landings, "Workload|From|Lands on", PlanReport::row),
        Section.of(
            "Not made again elsewhere",
            List.copyOf(impact.unreplaced().entrySet()),
            "Workload|Reason",
            each -> List.of(each.getKey(), each.getValue())),
        Section.of(
            "Evicted by a stock controller, whatever taintwise says",
            plan.evictedAnyway(),
            "When|Workload|From|Reason",
            eviction),
        Section.of("Taints added", plan.taintsAdded(), "Target|Taint", taint),
        Section.of("Taints removed", plan.taintsRemoved(), "Target|Taint", taint),
        Section.of("Evictions added", plan.evictions(), "When|Workload|From|Reason", eviction),
        Section.of("Evictions moved", plan.moved(), "When|Was|Workload|From", it -> row(it, now)),
        Section.of(
            "Evictions withdrawn", plan.withdrawn(), "Was due|Workload|From|Reason", eviction),
        Section.of(
            "Newly held or kept",
            plan.stopped(),
            "Action|Subject|When|Reason",
            it ->
                List.of(
                    ResultTable.action(it), it.subject(), when.apply(it), it.origin().reason())),
        Section.of(
            "Placements lost",
            plan.placementsLost(),
            "Workloads|May no longer go to",
            each -> List.of(some(each.workloads(), MOST_NAMES), some(each.targets(), MOST_NAMES))),
        Section.of("Left with nowhere to go", impact.stranded(), "Workload", List::of),
        Section.of("Warnings", plan.warnings(), "Warning", List::of));
  }

  private static List<Object> row(Move move) {
    Landing to = move.landing();
    String place = WhereReport.landing(to) + (to.pending() > 0 ? ": " + to.message() : "");
    return List.of(move.workload(), Objects.toString(move.from(), ""), place);
  }

  private static List<Object> row(Plan.Moved moved, Instant now) {
    Decision eviction = moved.eviction();
    String was = Terminal.when(moved.was(), now);
    return List.of(ResultTable.when(eviction, now), was, eviction.subject(), eviction.target());
  }
}
