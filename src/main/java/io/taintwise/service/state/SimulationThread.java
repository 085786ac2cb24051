package io.taintwise.service.state;

import static java.util.Objects.requireNonNull;

import io.taintwise.service.BackgroundThreads;
import io.taintwise.simulation.FleetUpdate;
import io.taintwise.simulation.Simulation;
import java.util.Optional;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A thread, and the simulation that it keeps between tasks. No other thread may touch that. */
public abstract class SimulationThread implements AutoCloseable {
  protected final Fleet fleet;
  protected final ExecutorService thread;
  protected @Nullable Simulation kept;
  private @Nullable ChangeFeed changes;

  protected SimulationThread(String name, Fleet fleet) {
    this.fleet = fleet;
    thread = Executors.newSingleThreadExecutor(BackgroundThreads.daemons(name));
  }

  /** Keeps a simulation of the fork, and the feed with which it can catch up. */
  protected Simulation follow(Fleet.Fork fork, Supplier<Simulation> simulate) {
    changes = fork.changes();
    try {
      kept = simulate.get();
      return kept;
    } catch (RuntimeException | Error fault) {
      drop();
      throw fault;
    }
  }

  protected FleetUpdate takeChanges() {
    return requireNonNull(changes).take();
  }

  protected void drop() {
    Optional.ofNullable(changes).ifPresent(ChangeFeed::close);
    Optional.ofNullable(kept).ifPresent(Simulation::close);
    changes = null;
    kept = null;
  }

  protected void dropIf(BooleanSupplier unwanted) {
    thread.execute(
        () -> {
          if (unwanted.getAsBoolean()) {
            drop();
          }
        });
  }

  @Override
  public void close() {
    thread.execute(this::drop);
    thread.shutdown();
  }
}
