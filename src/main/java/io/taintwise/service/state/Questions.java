package io.taintwise.service.state;

import io.taintwise.analysis.ProgressListener;
import io.taintwise.engine.Evaluation;
import io.taintwise.problem.Refusal;
import io.taintwise.service.BackgroundThreads;
import io.taintwise.simulation.Simulation;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.BooleanSupplier;
import java.util.function.Function;

/**
 * Answers questions about the facts held, one at a time, on a simulation that follows the fleet. So
 * a question never touches the real session, and no write waits for one. The simulation is built
 * for the first question, and dropped when nobody asks for a while.
 */
public final class Questions extends SimulationThread {
  private static final Duration KEPT_FOR = Duration.ofMinutes(10);

  private final InstantSource clock;
  private final ExecutorService longThread =
      Executors.newSingleThreadExecutor(BackgroundThreads.daemons("long-questions"));
  private Instant lastAsked = Instant.MIN;

  public Questions(Fleet fleet, InstantSource clock) {
    super("questions", fleet);
    this.clock = clock;
  }

  /** The question may change the simulation as it likes, but its answer must not refer to it. */
  public <T> CompletableFuture<T> ask(Function<Simulation, T> question) {
    CompletableFuture<T> answer = new CompletableFuture<>();
    thread.execute(
        () -> {
          try {
            Simulation simulation = upToDate();
            answer.complete(question.apply(simulation));
            simulation.rollBack();
          } catch (RuntimeException | Error fault) {
            // A refused question leaves the session sound, and the next one rolls it back.
            if (!(fault instanceof Refusal refusal) || refusal.why() == Refusal.Cause.RULES) {
              drop();
            }
            answer.completeExceptionally(fault);
          }
        });
    return answer;
  }

  /**
   * For work that takes long. It runs on another thread, so that it holds up no short question.
   * Work that is no longer wanted is not begun, and its pace ends it.
   */
  public <T> CompletableFuture<T> runInBackground(
      Function<ProgressListener, T> work, BooleanSupplier abandoned) {
    ProgressListener pace =
        (done, total) -> {
          if (abandoned.getAsBoolean() || longThread.isShutdown()) {
            throw new Refusal(Refusal.Cause.UNAVAILABLE, "the question was cancelled");
          }
        };
    return CompletableFuture.supplyAsync(
        () -> {
          pace.reached(0, 1);
          return work.apply(pace);
        },
        longThread);
  }

  /** Frees the simulation's memory if it is outdated or unused. Call it now and then. */
  public void tidy() {
    dropIf(() -> isOutdated() || clock.instant().isAfter(lastAsked.plus(KEPT_FOR)));
  }

  private Simulation upToDate() {
    lastAsked = clock.instant();
    // Brings the fleet to the present, and throws while its rules fail.
    fleet.read(Evaluation::now);
    Simulation simulation = kept;
    if (simulation == null || isOutdated()) {
      drop();
      Fleet.Fork fork = fleet.fork();
      simulation = follow(fork, fork::simulate);
    }
    simulation.follow(takeChanges());
    return simulation;
  }

  @SuppressWarnings("ReferenceEquality") // Each reload makes a new instance.
  private boolean isOutdated() {
    return kept != null && kept.state().rules() != fleet.rules();
  }

  @Override
  public void close() {
    super.close();
    longThread.shutdown();
  }
}
