package io.taintwise.service.store;

import io.taintwise.problem.Refusal;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One connection, whose failures are refusals. It is opened at first use, and again after it has
 * broken. Parameters are written {@code ?1}, {@code ?2} and so on. It is not thread-safe.
 */
public final class SqlConnection implements AutoCloseable {
  /** Makes a connection. */
  interface Opener {
    Connection open() throws SQLException;
  }

  /** Reads the current row. */
  interface Row<T> {
    T read(ResultSet row) throws SQLException;
  }

  /** Works through a result. */
  interface Rows {
    void read(ResultSet rows) throws SQLException;
  }

  /** {@code values} says which value each {@code ?} takes. */
  private record Prepared(PreparedStatement statement, List<Integer> values) {}

  private static final Pattern PARAMETER = Pattern.compile("\\?([0-9]+)");
  private static final int ROWS_AT_ONCE = 500;

  private final Opener opener;
  private final Function<SQLException, Refusal> failure;
  private final Map<String, Prepared> statements = new HashMap<>();
  private @Nullable Connection connection;
  private int pins;
  private long bytesWritten;
  private boolean fetchesInParts;

  SqlConnection(Opener opener, Function<SQLException, Refusal> failure) {
    this.opener = opener;
    this.failure = failure;
  }

  void update(String sql, @Nullable Object... values) {
    long size = Stream.of(values).mapToLong(SqlConnection::sizeOf).sum();
    bytesWritten += size;
    try {
      PreparedStatement statement = prepared(sql, values);
      if (!statement.execute() && statement.getUpdateCount() == 0) {
        bytesWritten -= size;
      }
    } catch (SQLException fault) {
      throw failed(sql, fault);
    }
  }

  private static int sizeOf(@Nullable Object value) {
    return value instanceof byte[] bytes
        ? bytes.length
        : value instanceof String text ? text.length() : 0;
  }

  /** About how much the latest transaction wrote, or tried to. */
  long bytesWritten() {
    return bytesWritten;
  }

  /** For a PRAGMA, which takes effect as it is compiled and so must not be cached. */
  void configure(String sql) {
    try (Statement statement = opened().createStatement()) {
      statement.execute(sql);
    } catch (SQLException fault) {
      throw failure.apply(fault);
    }
  }

  void query(String sql, Rows reader, @Nullable Object... values) {
    try (ResultSet rows = prepared(sql, values).executeQuery()) {
      reader.read(rows);
    } catch (SQLException fault) {
      throw failed(sql, fault);
    }
  }

  <T> List<T> list(String sql, Row<T> reader, @Nullable Object... values) {
    List<T> found = new ArrayList<>();
    query(
        sql,
        rows -> {
          while (rows.next()) {
            found.add(reader.read(rows));
          }
        },
        values);
    return found;
  }

  /** As {@link #query}, for a result that may not fit in memory, and then closes the connection. */
  void scan(String sql, Rows reader, @Nullable Object... values) {
    try {
      // PostgreSQL's driver fetches in parts only inside a transaction.
      opened().setAutoCommit(false);
      prepared(sql, values).setFetchSize(ROWS_AT_ONCE);
      query(sql, reader, values);
    } catch (SQLException fault) {
      throw failed(sql, fault);
    } finally {
      close();
    }
  }

  /** Runs queries that all see one moment. */
  void consistently(Runnable queries) {
    boolean ended = false;
    try {
      Connection open = opened();
      open.setTransactionIsolation(Connection.TRANSACTION_REPEATABLE_READ);
      open.setAutoCommit(false);
      fetchesInParts = true;
      pins++;
      try {
        queries.run();
      } finally {
        pins--;
      }
      open.setAutoCommit(true);
      ended = true;
    } catch (SQLException fault) {
      throw failure.apply(fault);
    } finally {
      if (!ended) {
        close();
      }
    }
  }

  /**
   * Runs work that must not go on over another connection, since a lock or a transaction is tied to
   * this one.
   */
  <T> T pinned(Supplier<T> work) {
    pins++;
    try {
      return work.get();
    } finally {
      pins--;
    }
  }

  boolean isPinned() {
    return pins > 0;
  }

  /** All of the work is on disk when this returns. */
  void transaction(Runnable work) {
    bytesWritten = 0;
    update("BEGIN");
    boolean committed = false;
    pins++;
    try {
      work.run();
      update("COMMIT");
      committed = true;
    } finally {
      if (!committed) {
        updateIfPossible("ROLLBACK");
      }
      pins--;
    }
  }

  /** For giving up what the database gives up by itself on a full disk or a lost connection. */
  void updateIfPossible(String sql) {
    try {
      update(sql);
    } catch (Refusal givenUpAlready) {
      // Nothing is left to do.
    }
  }

  private Connection opened() throws SQLException {
    if (connection == null || (pins == 0 && connection.isClosed())) {
      statements.clear();
      connection = opener.open();
    }
    return connection;
  }

  private PreparedStatement prepared(String sql, @Nullable Object... values) throws SQLException {
    Connection open = opened();
    Prepared prepared = statements.get(sql);
    if (prepared == null) {
      prepared =
          new Prepared(
              open.prepareStatement(PARAMETER.matcher(sql).replaceAll("?")),
              PARAMETER
                  .matcher(sql)
                  .results()
                  .map(each -> Integer.parseInt(each.group(1)) - 1)
                  .toList());
      statements.put(sql, prepared);
      if (fetchesInParts) {
        prepared.statement().setFetchSize(ROWS_AT_ONCE);
      }
    }
    for (int index = 0; index < prepared.values().size(); index++) {
      prepared.statement().setObject(index + 1, values[prepared.values().get(index)]);
    }
    return prepared.statement();
  }

  /** SQLite's driver finalizes a statement that fails, so it cannot be used again. */
  private Refusal failed(String sql, SQLException fault) {
    statements.remove(sql);
    return failure.apply(fault);
  }

  @Override
  public void close() {
    try {
      if (connection != null) {
        connection.close();
      }
    } catch (SQLException fault) {
      throw failure.apply(fault);
    }
  }
}
