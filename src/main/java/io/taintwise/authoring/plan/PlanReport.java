package io.taintwise.authoring.plan;

import static java.util.stream.Collectors.joining;

import io.taintwise.engine.Decision;
import io.taintwise.fact.Tainted;
import io.taintwise.report.Json;
import io.taintwise.report.ResultJson;
import io.taintwise.report.ResultTable;
import io.taintwise.report.Table;
import io.taintwise.report.Terminal;
import java.io.PrintWriter;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.Stream;

/** A {@link Plan} as JSON, text or Markdown. */
public final class PlanReport {
  private static final int MOST_ROWS = 40;
  private static final int MOST_NAMES = 3;

  /** A titled table. Its rows are made only as far as they are shown. */
  private record Section(String title, int size, List<String> headings, Stream<List<Object>> rows) {
    static <T> Section of(
        String title, List<T> items, String headings, Function<T, List<Object>> row) {
      return new Section(
          title + " (" + items.size() + ")",
          items.size(),
          List.of(headings.split("\\|", -1)),
          items.stream().limit(MOST_ROWS).map(row));
    }

    String rest() {
      return size > MOST_ROWS ? "and " + (size - MOST_ROWS) + " more; the JSON form lists all" : "";
    }
  }

  private PlanReport() {}

  /** No list has more than {@code limit} entries. The summary counts them all. */
  public static Json.Body json(Plan plan, int limit) {
    BiConsumer<Json, Decision> decision =
        (json, each) -> ResultJson.decision(json, each, plan.now());
    BiConsumer<Json, Tainted> taint =
        (json, each) ->
            json.put("target", each.target())
                .object("taint", out -> ResultJson.taint(out, each.taint()));
    return json ->
        json.put("now", plan.now())
            .put("revision", plan.revision())
            .put("newRevision", plan.newRevision())
            .object("today", totals(plan.today()))
            .object("planned", totals(plan.planned()))
            .object(
                "summary",
                out ->
                    out.put("taintsAdded", plan.taintsAdded().size())
                        .put("taintsRemoved", plan.taintsRemoved().size())
                        .put("evictionsAdded", plan.evictions().size())
                        .put("evictionsMoved", plan.moved().size())
                        .put("evictionsWithdrawn", plan.withdrawn().size())
                        .put("heldOrKept", plan.stopped().size())
                        .put(
                            "placementsLost",
                            plan.placementsLost().stream()
                                .mapToInt(each -> each.workloads().size())
                                .sum())
                        .put("stranded", plan.stranded().size())
                        .put("applicationsLost", plan.applicationsLost().size())
                        .put("budgetsBypassed", plan.budgetsBypassed().size()))
            .each("taintsAdded", first(plan.taintsAdded(), limit), taint)
            .each("taintsRemoved", first(plan.taintsRemoved(), limit), taint)
            .each("evictionsAdded", first(plan.evictions(), limit), decision)
            .each(
                "evictionsMoved",
                first(plan.moved(), limit),
                (out, each) -> decision.accept(out.put("was", each.was()), each.eviction()))
            .each("evictionsWithdrawn", first(plan.withdrawn(), limit), decision)
            .each("heldOrKept", first(plan.stopped(), limit), decision)
            .each(
                "placementsLost",
                first(plan.placementsLost(), limit),
                (out, each) ->
                    out.put("workloads", first(each.workloads(), limit))
                        .put("targets", first(each.targets(), limit)))
            .put("stranded", first(plan.stranded(), limit))
            .each(
                "applicationsLost",
                first(plan.applicationsLost(), limit),
                (out, each) -> out.put("application", each.ref()).put("replicas", each.replicas()))
            .each(
                "budgetsBypassed",
                first(plan.budgetsBypassed(), limit),
                (out, each) ->
                    out.put("budget", each.budget())
                        .put("disruptionsAllowed", each.allowed())
                        .put("evicted", each.evicted()))
            .put("notes", plan.notes())
            .each("warnings", first(plan.warnings(), limit), ResultJson::warning);
  }

  private static Json.Body totals(Plan.Totals totals) {
    return json ->
        json.put("taints", totals.taints())
            .put("evictions", totals.evictions())
            .put("held", totals.held())
            .put("kept", totals.kept());
  }

  public static void print(PrintWriter out, Plan plan) {
    out.println(headline(plan));
    for (Section section : sections(plan)) {
      out.println();
      out.println(section.title());
      Table table =
          new Table(
              section.headings().stream()
                  .map(heading -> heading.toUpperCase(Locale.ROOT))
                  .toArray(String[]::new));
      section.rows().forEach(row -> table.row(row.toArray()));
      if (!section.rest().isEmpty()) {
        table.note(section.rest());
      }
      table.print(out, "  ");
    }
    out.println();
    plan.notes().forEach(out::println);
  }

  public static void printMarkdown(PrintWriter out, Plan plan) {
    out.println("### taintwise plan\n\n" + headline(plan));
    for (Section section : sections(plan)) {
      out.println(
          "\n#### "
              + section.title()
              + "\n\n| "
              + String.join(" | ", section.headings())
              + " |\n"
              + "|---".repeat(section.headings().size())
              + "|");
      section
          .rows()
          .forEach(
              row ->
                  out.println(
                      row.stream().map(PlanReport::code).collect(joining(" | ", "| ", " |"))));
      if (!section.rest().isEmpty()) {
        out.println("\n" + section.rest());
      }
    }
    out.println("\n" + String.join(" ", plan.notes()));
  }

  /** In a code span, users' text makes no link, mention or markup. */
  private static String code(Object cell) {
    return cell.toString().isEmpty()
        ? ""
        : "`"
            + Terminal.safe(cell).replace('`', '\'').replace("\\|", "\\ |").replace("|", "\\|")
            + "`";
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
    Function<Decision, List<Object>> eviction =
        each ->
            List.of(
                ResultTable.when(each, now), each.subject(), each.target(), each.origin().reason());
    return Stream.of(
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
                "Left with no target that they tolerate",
                plan.stranded(),
                "Workload",
                each -> List.of(each)),
            Section.of(
                "Applications that lose every replica",
                plan.applicationsLost(),
                "Application|Replicas",
                each -> List.of(each.ref(), each.replicas())),
            Section.of(
                "Disruption budgets that NoExecute evictions bypass",
                plan.budgetsBypassed(),
                "Budget|Allows|Evicted",
                each -> List.of(each.budget(), each.allowed(), each.evicted())),
            Section.of("Warnings", plan.warnings(), "Warning", each -> List.of(each)))
        .filter(section -> section.size() > 0)
        .toList();
  }

  private static <T> List<T> first(List<T> items, int limit) {
    return items.subList(0, Math.min(limit, items.size()));
  }
}
