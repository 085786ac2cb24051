package io.taintwise.service.store;

import io.taintwise.problem.Problem;
import io.taintwise.problem.Refusal;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One connection, whose failures are refusals. It is not thread-safe. */
final class SqlConnection implements AutoCloseable {
  /** Reads the current row. */
  interface Row<T> {
    T read(ResultSet row) throws SQLException;
  }

  /** Works through a result. */
  interface Rows {
    void read(ResultSet rows) throws SQLException;
  }

  private final Connection connection;
  private final Path folder;
  private final Map<String, PreparedStatement> statements = new HashMap<>();

  SqlConnection(Connection connection, Path folder) {
    this.connection = connection;
    this.folder = folder;
  }

  static Refusal failure(Path folder, Exception fault) {
    return new Refusal(
        Refusal.Cause.STORAGE,
        Problem.at(
            folder.toString(),
            0,
            "cannot be read or written, so nothing was changed; is the disk full? "
                + fault.getMessage()));
  }

  void update(String sql, @Nullable Object... values) {
    try {
      prepared(sql, values).execute();
    } catch (SQLException fault) {
      throw failed(sql, fault);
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

  /** All of the work is on disk when this returns, and none of it when this throws. */
  void transaction(Runnable work) {
    boolean committed = false;
    try {
      update("BEGIN IMMEDIATE");
      work.run();
      update("COMMIT");
      committed = true;
    } finally {
      if (!committed) {
        rollBack();
      }
    }
  }

  private void rollBack() {
    try {
      update("ROLLBACK");
    } catch (Refusal alreadyRolledBack) {
      // SQLite rolls back by itself on a full disk.
    }
  }

  private PreparedStatement prepared(String sql, @Nullable Object... values) throws SQLException {
    PreparedStatement statement = statements.get(sql);
    if (statement == null) {
      statement = connection.prepareStatement(sql);
      statements.put(sql, statement);
    }
    for (int index = 0; index < values.length; index++) {
      statement.setObject(index + 1, values[index]);
    }
    return statement;
  }

  /** The driver finalizes a statement that fails, so it cannot be used again. */
  private Refusal failed(String sql, SQLException fault) {
    statements.remove(sql);
    return failure(folder, fault);
  }

  @Override
  public void close() {
    try {
      connection.close();
    } catch (SQLException fault) {
      throw failure(folder, fault);
    }
  }
}
