package io.taintwise.cli;

import io.quarkus.arc.Arc;
import io.quarkus.runtime.Quarkus;
import io.quarkus.runtime.QuarkusApplication;
import io.taintwise.cli.options.DatabaseOption;
import io.taintwise.http.RunningService;
import java.nio.file.Path;

/** The service's part of a {@link ClassListRun}: it starts with no socket, loads, and stops. */
public final class ClassListService implements QuarkusApplication {
  /** The folder has the layer to load, and gets the store. */
  static void startAndStop(Path folder) {
    String[] args = {
      "--data=" + folder.resolve("data"),
      "--rules=" + folder.resolve("rules"),
      "--policies=" + folder.resolve("policies"),
      "--warm-up=1s"
    };
    // A database that the environment names is in real use.
    if (System.getenv(DatabaseOption.VARIABLE) == null) {
      System.setProperty("quarkus.http.host-enabled", "false");
      System.setProperty("quarkus.log.console.level", "OFF");
      Quarkus.run(ClassListService.class, (status, fault) -> {}, args);
    }
  }

  @Override
  public int run(String... args) {
    Arc.container().instance(RunningService.class).get().opening().join();
    return 0;
  }
}
