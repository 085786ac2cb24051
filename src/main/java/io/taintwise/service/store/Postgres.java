package io.taintwise.service.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.taintwise.manifest.syntax.Text;
import io.taintwise.problem.Problem;
import io.taintwise.problem.Refusal;
import io.taintwise.report.Json;
import java.net.URLDecoder;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import org.postgresql.ds.PGSimpleDataSource;

/** A PostgreSQL database that replicas share. They write in turn, under an advisory lock. */
public final class Postgres implements Database {
  private static final Pattern URL =
      Pattern.compile(
          "postgres(?:ql)?://(?:([^:@/]*)(?::([^/]*))?@)?([a-zA-Z0-9._-]+|\\[[0-9a-fA-F:]+])(?::([0-9]{1,5}))?/([^?/@]+)(?:\\?(.*))?");
  private static final List<String> OPTIONS =
      List.of("user", "password", "sslmode", "sslrootcert", "sslcert", "sslkey", "currentSchema");

  /** Services in other schemas of the same database have locks of their own. */
  private static final String LOCK = "(hashtext('taintwise'), hashtext(current_schema()))";

  /** An index takes no key of more than some 2,700 bytes, and no text takes a NUL. */
  private static final Pattern PLAIN_KEY = Pattern.compile("[ -~]{0,1000}");

  private static final String DISK_FULL = "53100";

  private final PGSimpleDataSource source = new PGSimpleDataSource();
  private final String name;
  private volatile @Nullable Refusal unreachable;
  private volatile boolean opened;
  private volatile boolean diskFull;

  /** No message quotes the URL, since it may hold the password. */
  public Postgres(String url, Map<String, String> env) {
    Matcher parts = URL.matcher(url);
    if (!parts.matches()) {
      throw misused(
          "must have the form postgresql://user@host:port/name, with any special character of a password percent-encoded");
    }
    int port = Integer.parseInt(requireNonNullElse(parts.group(4), "5432"));
    name = "postgresql://" + parts.group(3) + ":" + port + "/" + parts.group(5);
    source.setServerNames(new String[] {parts.group(3)});
    source.setPortNumbers(new int[] {port});
    source.setDatabaseName(decoded(parts.group(5)));
    source.setUser(parts.group(1) == null ? env.get("PGUSER") : decoded(parts.group(1)));
    source.setPassword(parts.group(2) == null ? env.get("PGPASSWORD") : decoded(parts.group(2)));
    source.setCurrentSchema("taintwise");
    source.setApplicationName("taintwise");
    source.setConnectTimeout(5);
    source.setLoginTimeout(10);
    source.setSocketTimeout(150);
    source.setTcpKeepAlive(true);
    source.setLogServerErrorDetail(false);
    // A replica that hangs while it has the lock loses its connection, and with that the lock.
    source.setOptions(
        "-c synchronous_commit=on -c idle_session_timeout=120s -c idle_in_transaction_session_timeout=120s -c lock_timeout=130s");
    for (String option : StringUtils.split(requireNonNullElse(parts.group(6), ""), '&')) {
      set(
          StringUtils.substringBefore(option, '='),
          decoded(StringUtils.substringAfter(option, '=')));
    }
  }

  private void set(String option, String value) {
    if (!OPTIONS.contains(option)) {
      throw misused("takes no options but " + String.join(", ", OPTIONS));
    }
    try {
      source.setProperty(option, value);
    } catch (SQLException impossible) {
      throw new IllegalStateException(option, impossible);
    }
  }

  private static String decoded(String text) {
    if (Pattern.compile("%(?![0-9a-fA-F]{2})").matcher(text).find()) {
      throw misused("has a % that is not percent-encoded");
    }
    return URLDecoder.decode(text.replace("+", "%2B"), UTF_8);
  }

  private static Refusal misused(String message) {
    return new Refusal(Refusal.Cause.UNREADABLE, "the database's URL " + message);
  }

  @Override
  public void prepare() {
    try (SqlConnection sql = connect()) {
      sql.update("SELECT 1");
    } catch (Refusal refusal) {
      throw new Refusal(Refusal.Cause.STORAGE, refusal.problems());
    }
    try {
      Database.migrations(source, "db/postgresql")
          .schemas(source.getCurrentSchema())
          .load()
          .migrate();
    } catch (RuntimeException fault) {
      throw new Refusal(
          Refusal.Cause.STORAGE,
          Problem.at(
              name,
              0,
              "its tables cannot be made, or are from a newer release: "
                  + StringUtils.normalizeSpace(fault.getMessage())));
    }
  }

  @Override
  public SqlConnection connect() {
    return new SqlConnection(source::getConnection, this::failure);
  }

  private Refusal failure(SQLException fault) {
    diskFull = DISK_FULL.equals(fault.getSQLState());
    return new Refusal(
        Refusal.Cause.UNAVAILABLE,
        Problem.at(
            name,
            0,
            (opened
                    ? "cannot be used; a write may or may not be stored, so send it again: "
                    : "cannot be used: ")
                + fault.getMessage()));
  }

  /** The server does not tell its free space, so only writes can show that there is some again. */
  @Override
  public boolean hasRoomFor(long bytes) {
    return !diskFull;
  }

  @Override
  public <T> T locked(SqlConnection writer, Supplier<T> work) {
    try {
      writer.update("SELECT pg_advisory_lock" + LOCK);
      opened = true;
      unreachable = null;
    } catch (Refusal failed) {
      unreachable = failed;
      throw failed;
    }
    return writer.pinned(
        () -> {
          try {
            return work.get();
          } finally {
            writer.updateIfPossible("SELECT pg_advisory_unlock" + LOCK);
          }
        });
  }

  @Override
  public void commit(SqlConnection writer, Store.Urgency urgency, long count, Runnable work) {
    writer.transaction(
        () -> {
          writer.update("UPDATE commits SET count = ?1", count);
          work.run();
        });
  }

  @Override
  public Optional<Refusal> loss() {
    return Optional.ofNullable(unreachable);
  }

  @Override
  public String keyOf(String key) {
    return PLAIN_KEY.matcher(key).matches() ? key : Text.digest(Json.text(key), 64);
  }

  @Override
  public String upsert(Table table) {
    return table.upsert(false);
  }

  @Override
  public boolean isShared() {
    return true;
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public Path spoolFolder() {
    return Path.of(System.getProperty("java.io.tmpdir"));
  }

  @Override
  public void close() {}
}
