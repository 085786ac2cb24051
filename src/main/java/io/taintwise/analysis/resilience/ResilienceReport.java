package io.taintwise.analysis.resilience;

import static io.taintwise.report.Terminal.count;

import io.taintwise.fact.value.Ref;
import io.taintwise.fact.value.Times;
import io.taintwise.report.Section;
import io.taintwise.report.Terminal;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** A {@link Resilience} as text. */
public final class ResilienceReport {
  private ResilienceReport() {}

  static String verdict(
      int tried,
      List<Resilience.Finding> findings,
      List<Resilience.Finding> single,
      int accepted,
      int warnings) {
    long dark = findings.stream().filter(each -> each.outcome() == Resilience.Outcome.DARK).count();
    return "Verdict: "
        + count(tried, "failure", "failures")
        + " tried; "
        + count(dark, "application", "applications")
        + " can go dark, and "
        + (findings.size() - dark)
        + " can stay short"
        + (single.isEmpty()
            ? ""
            : "; "
                + single.stream().map(Resilience.Finding::application).distinct().count()
                + " more with one replica")
        + (accepted == 0 ? "" : "; " + count(accepted, "risk is", "risks are") + " accepted")
        + (warnings == 0 ? "" : "; " + count(warnings, "warning", "warnings"))
        + ".";
  }

  public static void print(PrintWriter out, Resilience resilience) {
    out.println(resilience.verdict());
    Section.of(
            "Findings",
            resilience.findings(),
            "Application|Outcome|Failure|Ready|Left|Recovery|+Cause|+Plan",
            each ->
                List.of(
                    each.application(),
                    each.outcome(),
                    each.failure(),
                    each.ready(),
                    each.left(),
                    recovery(each),
                    each.cause(),
                    each.plan()))
        .print(out);
    // A single replica that does not come back is dark as well, which needs no second row.
    Map<Ref, Resilience.Finding> single = new TreeMap<>();
    resilience.singleReplica().forEach(each -> single.put(each.application(), each));
    Section.of(
            "With one replica",
            List.copyOf(single.values()),
            "Application|Failure|Recovery|+Cause",
            each ->
                List.of(
                    each.application(),
                    each.failure(),
                    recovery(each),
                    each.recoverySeconds() == null ? each.cause() : ""))
        .print(out);
    Section.of(
            "Accepted",
            resilience.accepted(),
            "Application|Outcome|Failure",
            each -> List.of(each.application(), each.outcome(), each.failure()))
        .print(out);
    Section.of("Warnings", resilience.warnings(), "Warning", each -> List.of(each.text()))
        .print(out);
    out.println();
    resilience.notes().forEach(note -> out.println(Terminal.safe(note)));
  }

  private static String recovery(Resilience.Finding finding) {
    Long seconds = finding.recoverySeconds();
    return seconds != null
        ? Times.written(Duration.ofSeconds(seconds))
        : "never: " + finding.recovered() + " of " + finding.ready();
  }
}
