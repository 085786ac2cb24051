package io.taintwise.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;

/** A real PostgreSQL on loopback, from the {@code initdb} and {@code pg_ctl} on PATH. */
public final class PostgresServer implements AutoCloseable {
  public static final String PASSWORD = "hush-hush";

  private final int port = Served.freePort();
  private final Path folder;
  private int schemas;

  public PostgresServer() {
    try {
      folder = Files.createTempDirectory("taintwise-postgres");
      Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwxrwxrwx"));
    } catch (IOException fault) {
      throw new UncheckedIOException(fault);
    }
    run(
        "initdb",
        "-U",
        "taintwise",
        "--auth=scram-sha-256",
        "--no-sync",
        "-E",
        "UTF8",
        "--pwfile",
        Fixtures.write(folder.resolve("password"), PASSWORD).toString());
    start();
  }

  /** Each call gives a store of its own. */
  public String newUrl() {
    return "postgresql://taintwise:"
        + PASSWORD
        + "@127.0.0.1:"
        + port
        + "/postgres?currentSchema=store"
        + ++schemas;
  }

  public void start() {
    run(
        "pg_ctl",
        "start",
        "-w",
        "-l",
        folder.resolve("log").toString(),
        "-o",
        "-h 127.0.0.1 -k '' -p " + port);
  }

  /** As in a crash, with no checkpoint. */
  public void kill() {
    run("pg_ctl", "stop", "-w", "-m", "immediate");
  }

  private void run(String... words) {
    // PostgreSQL refuses to run as root.
    Stream<String> user =
        System.getProperty("user.name").equals("root")
            ? Stream.of("setpriv", "--reuid=65534", "--regid=65534", "--clear-groups")
            : Stream.empty();
    ProcessBuilder command =
        new ProcessBuilder(Stream.concat(user, Stream.of(words)).toList())
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .redirectOutput(folder.resolve("out").toFile());
    command.environment().put("PGDATA", folder.resolve("data").toString());
    try {
      assertThat(command.start().onExit().join().exitValue())
          .as(() -> Fixtures.read(folder.resolve("out")))
          .isZero();
    } catch (IOException fault) {
      throw new UncheckedIOException(fault);
    }
  }

  @Override
  public void close() {
    kill();
    FileUtils.deleteQuietly(folder.toFile());
  }
}
