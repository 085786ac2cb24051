package io.taintwise.analysis.plan;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.joining;

import io.taintwise.analysis.where.WhereReport;
import io.taintwise.engine.Decision;
import io.taintwise.report.ResultTable;
import io.taintwise.report.Section;
import io.taintwise.report.Terminal;
import java.io.PrintWriter;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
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
    verdict.stream()
        .skip(1)
        .forEach(
            line -> out.println("- " + Section.code(StringUtils.removeStart(line, '-').strip())));
    out.println("\n" + headline(plan));
    sections(plan).forEach(section -> section.printMarkdown(out));
    out.println("\n" + plan.notes().stream().map(Section::code).collect(joining(" ")));
  }

  private static String headline(Plan plan) {
    String revisions =
        plan.revision()
            + (plan.revision().equals(plan.newRevision()) ? "" : " to " + plan.newRevision());
    return "Plan at "
        + plan.now()
        + ", revision "
        + revisions
        + ": "
        + plan.evictions().size()
        + " eviction(s) added, "
        + plan.moved().size()
        + " moved, "
        + plan.withdrawn().size()
        + " withdrawn.";
  }

  private static List<Section> sections(Plan plan) {
    Instant now = plan.now();
    Impact impact = plan.impact();
    Function<Decision, List<Object>> eviction =
        each ->
            List.of(
                ResultTable.when(each, now), each.subject(), each.target(), each.origin().reason());
    return Stream.of(
            Section.of(
                "Applications left with no Ready replica",
                impact.outages(),
                "Application|Had|From",
                each ->
                    List.of(each.application(), each.before(), Terminal.when(each.worstAt(), now))),
            Section.of(
                "Disruption budgets that NoExecute evictions bypass",
                impact.budgets(),
                "Budget|Allows|Evicted",
                each -> List.of(each.budget(), each.allowed(), each.evicted())),
            Section.of(
                "Landings",
                impact.landings().stream()
                    .sorted(comparing(each -> each.landing().pending() == 0))
                    .toList(),
                "Workload|From|Lands on",
                each ->
                    List.of(
                        each.workload(),
                        Objects.toString(each.from(), ""),
                        WhereReport.landing(each.landing())
                            + (each.landing().pending() > 0
                                ? ": " + each.landing().message()
                                : ""))),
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
            Section.of(
                "Taints added",
                plan.taintsAdded(),
                "Target|Taint",
                each -> List.of(each.target(), each.taint())),
            Section.of(
                "Taints removed",
                plan.taintsRemoved(),
                "Target|Taint",
                each -> List.of(each.target(), each.taint())),
            Section.of("Evictions added", plan.evictions(), "When|Workload|From|Reason", eviction),
            Section.of(
                "Evictions moved",
                plan.moved(),
                "When|Was|Workload|From",
                each ->
                    List.of(
                        ResultTable.when(each.eviction(), now),
                        Terminal.when(each.was(), now),
                        each.eviction().subject(),
                        each.eviction().target())),
            Section.of(
                "Evictions withdrawn", plan.withdrawn(), "Was due|Workload|From|Reason", eviction),
            Section.of(
                "Newly held or kept",
                plan.stopped(),
                "Action|Subject|When|Reason",
                each ->
                    List.of(
                        ResultTable.action(each),
                        each.subject(),
                        ResultTable.when(each, now),
                        each.origin().reason())),
            Section.of(
                "Placements lost",
                plan.placementsLost(),
                "Workloads|May no longer go to",
                each ->
                    List.of(
                        Terminal.some(each.workloads(), MOST_NAMES),
                        Terminal.some(each.targets(), MOST_NAMES))),
            Section.of(
                "Left with nowhere to go", impact.stranded(), "Workload", each -> List.of(each)),
            Section.of("Warnings", plan.warnings(), "Warning", each -> List.of(each)))
        .toList();
  }
}
