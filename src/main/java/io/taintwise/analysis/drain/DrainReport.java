package io.taintwise.analysis.drain;

import static io.taintwise.report.Terminal.count;

import io.taintwise.analysis.where.WhereReport;
import io.taintwise.fact.derived.drain.DrainPause;
import io.taintwise.fact.value.Times;
import io.taintwise.report.Section;
import io.taintwise.report.Terminal;
import io.taintwise.simulation.Move;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** A {@link Drain} as text or Markdown. */
public final class DrainReport {

  private record WaveMove(int wave, Move move) {
    List<Object> row() {
      String from = String.valueOf(move.from());
      return List.of(wave, move.workload(), from, WhereReport.landing(move.landing()));
    }
  }

  private DrainReport() {}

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
    long targets = drain.waves().stream().mapToLong(each -> each.targets().size()).sum();
    int warnings = drain.warnings().size();
    return "Verdict: %s in %s%s, %s blocked, %s%s."
        .formatted(
            count(targets, "target", "targets"),
            count(drain.waves().size(), "wave", "waves"),
            slow == 0 ? "" : " (" + slow + " slow)",
            drain.blockedTargets(),
            count(drain.interrupted().size(), "interruption", "interruptions"),
            warnings == 0 ? "" : ", " + count(warnings, "warning", "warnings"));
  }

  private static List<Section> sections(Drain drain, int mostNames) {
    List<List<Object>> waves = new ArrayList<>();
    List<WaveMove> moves = new ArrayList<>();
    for (Drain.Wave wave : drain.waves()) {
      int number = waves.size() + 1;
      String targets = Terminal.some(wave.targets(), mostNames);
      waves.add(List.of(number, wave.landings().size(), targets, note(wave)));
      wave.landings().forEach(move -> moves.add(new WaveMove(number, move)));
    }
    Function<Drain.Loss, List<Object>> loss =
        it -> List.of(it.target(), it.workload(), it.reason());
    return List.of(
        Section.of("Waves", waves, Integer.MAX_VALUE, "Wave|Moves|Targets|+Note", row -> row),
        Section.of("Blocked", drain.blocked(), "Target|Workload|+Reason|+Cure", DrainReport::row),
        Section.of("Interrupted", drain.interrupted(), "Target|Workload|Reason", loss),
        Section.of("Data lost", drain.dataLost(), "Target|Workload|Reason", loss),
        Section.of("Landings", moves, "Wave|Workload|From|Lands on", WaveMove::row),
        Section.of("Warnings", drain.warnings(), "Warning", List::of));
  }

  private static List<Object> row(Drain.Blocked blocked) {
    String reason = blocked.reason() + " [" + blocked.rule() + "]";
    return List.of(blocked.target(), blocked.workload(), reason, "Cure: " + blocked.cure());
  }

  static String note(Drain.Wave wave) {
    String slow = "slow, in " + wave.steps().size() + " steps: " + String.join("; ", wave.slow());
    DrainPause pause = wave.pause();
    String wait =
        pause == null
            ? ""
            : "Then wait %s: %s.".formatted(Times.written(pause.length()), pause.reason());
    return ((wave.slow().isEmpty() ? "" : slow + ". ") + wait).strip();
  }
}
