package io.taintwise.analysis.drain;

import static io.taintwise.report.Terminal.count;

import io.taintwise.analysis.where.WhereReport;
import io.taintwise.fact.derived.drain.DrainPause;
import io.taintwise.fact.value.Times;
import io.taintwise.report.Section;
import io.taintwise.report.Terminal;
import java.io.PrintWriter;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;

/** A {@link Drain} as text or Markdown. */
public final class DrainReport {

  private record Numbered<T>(int wave, T item) {}

  private DrainReport() {}

  /** In any form but JSON. */
  public static void printCommands(PrintWriter out, Drain drain) {
    new DrainScript(out, drain).print();
  }

  public static void printMarkdown(PrintWriter out, Drain drain) {
    out.println("### taintwise drain\n\n**" + verdict(drain) + "**");
    sections(drain, Integer.MAX_VALUE).forEach(section -> section.printMarkdown(out));
    out.println("\n" + String.join(" ", drain.notes()));
  }

  public static void print(PrintWriter out, Drain drain) {
    out.println(verdict(drain));
    sections(drain, 8).forEach(section -> section.print(out));
    out.println();
    drain.notes().forEach(out::println);
  }

  static String verdict(Drain drain) {
    long slow = drain.waves().stream().filter(each -> !each.slow().isEmpty()).count();
    return "Verdict: "
        + count(
            drain.waves().stream().mapToLong(each -> each.targets().size()).sum(),
            "target",
            "targets")
        + " in "
        + count(drain.waves().size(), "wave", "waves")
        + (slow == 0 ? "" : " (" + slow + " slow)")
        + ", "
        + drain.blockedTargets()
        + " blocked, "
        + count(drain.interrupted().size(), "interruption", "interruptions")
        + (drain.warnings().isEmpty()
            ? ""
            : ", " + count(drain.warnings().size(), "warning", "warnings"))
        + ".";
  }

  private static List<Section> sections(Drain drain, int mostNames) {
    List<Numbered<Drain.Wave>> waves =
        IntStream.range(0, drain.waves().size())
            .mapToObj(index -> new Numbered<>(index + 1, drain.waves().get(index)))
            .toList();
    Function<Drain.Loss, List<Object>> loss =
        each -> List.of(each.target(), each.workload(), each.reason());
    return List.of(
        Section.of(
            "Waves",
            waves,
            Integer.MAX_VALUE,
            "Wave|Moves|Targets|+Note",
            each ->
                List.of(
                    each.wave(),
                    each.item().landings().size(),
                    Terminal.some(each.item().targets(), mostNames),
                    note(each.item()))),
        Section.of(
            "Blocked",
            drain.blocked(),
            "Target|Workload|+Reason|+Cure",
            each ->
                List.of(
                    each.target(),
                    each.workload(),
                    each.reason() + " [" + each.rule() + "]",
                    "Cure: " + each.cure())),
        Section.of("Interrupted", drain.interrupted(), "Target|Workload|Reason", loss),
        Section.of("Data lost", drain.dataLost(), "Target|Workload|Reason", loss),
        Section.of(
            "Landings",
            waves.stream()
                .flatMap(
                    wave ->
                        wave.item().landings().stream()
                            .map(move -> new Numbered<>(wave.wave(), move)))
                .toList(),
            "Wave|Workload|From|Lands on",
            each ->
                List.of(
                    each.wave(),
                    each.item().workload(),
                    String.valueOf(each.item().from()),
                    WhereReport.landing(each.item().landing()))),
        Section.of("Warnings", drain.warnings(), "Warning", each -> List.of(each)));
  }

  static String note(Drain.Wave wave) {
    DrainPause pause = wave.pause();
    return ((wave.slow().isEmpty()
                ? ""
                : "slow, in "
                    + wave.steps().size()
                    + " steps: "
                    + String.join("; ", wave.slow())
                    + ". ")
            + (pause == null
                ? ""
                : "Then wait " + Times.written(pause.length()) + ": " + pause.reason() + "."))
        .strip();
  }
}
