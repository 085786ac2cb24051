package io.taintwise.cli.options;

import io.taintwise.service.store.Postgres;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Names a PostgreSQL database. */
public final class DatabaseOption {
  public static final String VARIABLE = "TAINTWISE_DATABASE";

  @Option(
      names = "--database",
      paramLabel = "URL",
      description =
          "PostgreSQL, as postgresql://user@host:port/name, completed by the PG* variables and ~/.pgpass as in psql. Default: $TAINTWISE_DATABASE.")
  private @Nullable String url;

  public Optional<Postgres> find() {
    return Optional.ofNullable(url != null ? url : System.getenv(VARIABLE))
        .filter(text -> url != null || !text.isEmpty())
        .map(text -> new Postgres(text, System.getenv()));
  }
}
