package io.taintwise.service.store;

import static java.util.stream.Collectors.toMap;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;
import org.sqlite.Function;
import org.sqlite.SQLiteConfig;
import org.sqlite.SQLiteConnection;
import org.sqlite.SQLiteDataSource;

/**
 * A SQLite data source whose connections have the SQL function {@code checksum}. It also verifies
 * the checksums of a whole database.
 */
final class Checksums extends SQLiteDataSource {
  /** What each table's checksum covers. */
  private static final Map<String, String> COLUMNS =
      Stream.concat(
              Stream.of(Table.values())
                  .filter(Table::hasChecksum)
                  .map(table -> Map.entry(table.toString(), table.columns())),
              Stream.of(Map.entry("commits", "count")))
          .collect(toMap(Map.Entry::getKey, Map.Entry::getValue));

  /** CRC-32C of the arguments' bytes, each followed by a zero. Stored data depends on this. */
  private static final class Checksum extends Function {
    @Override
    protected void xFunc() throws SQLException {
      CRC32C sum = new CRC32C();
      for (int index = 0; index < args(); index++) {
        byte[] value = value_blob(index);
        if (value != null) {
          sum.update(value);
        }
        sum.update(0);
      }
      result(sum.getValue());
    }
  }

  Checksums(Path file, SQLiteConfig config) {
    super(config);
    setUrl("jdbc:sqlite:" + file.toUri());
  }

  @Override
  public SQLiteConnection getConnection(@Nullable String user, @Nullable String password)
      throws SQLException {
    SQLiteConnection connection = super.getConnection(user, password);
    Function.create(connection, "checksum", new Checksum());
    return connection;
  }

  /** What is wrong with the database, if anything. One of the first format has no checksums yet. */
  Optional<String> damage() {
    try (Connection connection = getConnection();
        Statement sql = connection.createStatement()) {
      String structure = first(sql, "PRAGMA integrity_check(1)");
      if (!structure.equals("ok")) {
        return Optional.of(structure);
      }
      if (first(sql, "SELECT count(*) FROM sqlite_schema WHERE name = 'commits'").equals("0")) {
        return Optional.empty();
      }
      for (Map.Entry<String, String> table : COLUMNS.entrySet()) {
        String rows =
            first(
                sql,
                "SELECT count(*) FROM "
                    + table.getKey()
                    + " WHERE checksum IS NOT checksum("
                    + table.getValue()
                    + ")");
        if (!rows.equals("0")) {
          return Optional.of(
              rows + " row(s) of the table " + table.getKey() + " do not match their checksum");
        }
      }
      return Optional.empty();
    } catch (SQLException fault) {
      return Optional.of(String.valueOf(fault.getMessage()));
    }
  }

  private static String first(Statement sql, String query) throws SQLException {
    try (ResultSet rows = sql.executeQuery(query)) {
      return rows.next() ? rows.getString(1) : "";
    }
  }
}
