package io.taintwise.cli;

import static java.util.Objects.requireNonNull;

import io.taintwise.analysis.plan.PlanCount;
import java.util.List;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The limits past which a plan exits 1. */
final class PlanGates {
  @Option(
      names = "--max-evictions",
      paramLabel = "N",
      description = "Exit 1 if the change adds more evictions than this, now or later.")
  private @Nullable Long evictions;

  @Option(
      names = "--max-pending",
      paramLabel = "N",
      description = "Exit 1 if it leaves more replicas Pending than this.")
  private @Nullable Long pending;

  @Option(
      names = "--max-lost",
      paramLabel = "N",
      description = "Exit 1 if it takes down more applications than this.")
  private @Nullable Long lost;

  @Option(
      names = "--strict",
      description = "Exit 1 on any warning about an object, or about the files of --with.")
  private boolean strict;

  boolean limitsPending() {
    return pending != null;
  }

  private record Gate(String flag, @Nullable Long most, PlanCount count, String harm) {}

  private Stream<Gate> given() {
    return Stream.of(
            new Gate("--max-evictions", evictions, PlanCount.EVICTIONS, "adds %d eviction(s)"),
            new Gate("--max-pending", pending, PlanCount.PENDING, "leaves %d replica(s) Pending"),
            new Gate("--max-lost", lost, PlanCount.LOST, "takes down %d application(s)"),
            new Gate(
                "the limit under --strict",
                strict ? (Long) 0L : null,
                PlanCount.WARNINGS,
                "comes with %d warning(s) about objects or files"))
        .filter(gate -> gate.most() != null);
  }

  void refuseMisuse() {
    given()
        .filter(gate -> requireNonNull(gate.most()) < 0)
        .forEach(
            gate -> {
              throw Taintwise.misuse(gate.flag() + " must not be negative");
            });
  }

  /** One line for each limit that is passed. */
  List<String> failures(ToLongFunction<PlanCount> counts) {
    return given()
        .filter(gate -> counts.applyAsLong(gate.count()) > requireNonNull(gate.most()))
        .map(
            gate ->
                "the change "
                    + gate.harm().formatted(counts.applyAsLong(gate.count()))
                    + ", and "
                    + gate.flag()
                    + " is "
                    + gate.most())
        .toList();
  }
}
