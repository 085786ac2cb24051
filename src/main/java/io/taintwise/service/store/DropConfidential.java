package io.taintwise.service.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.taintwise.manifest.kinds.Confidential;
import io.taintwise.manifest.syntax.Documents;
import io.taintwise.manifest.syntax.Value;
import io.taintwise.service.Log;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.zip.DeflaterInputStream;
import java.util.zip.InflaterInputStream;
import org.flywaydb.core.api.MigrationVersion;
import org.flywaydb.core.api.migration.Context;
import org.flywaydb.core.api.migration.JavaMigration;
import org.jspecify.annotations.Nullable;

/**
 * The migration that takes what is {@link Confidential} out of the objects that earlier formats
 * kept whole. Each row is sound before and after, so it can be broken off and run again.
 *
 * @param shared it runs on PostgreSQL, whose formats have numbers of their own
 */
record DropConfidential(boolean shared) implements JavaMigration {
  private static final int ROWS_AT_ONCE = 200;

  @Override
  public MigrationVersion getVersion() {
    return MigrationVersion.fromVersion(shared ? "3" : "4");
  }

  @Override
  public String getDescription() {
    return "drop confidential";
  }

  @Override
  public @Nullable Integer getChecksum() {
    return null;
  }

  @Override
  public boolean canExecuteInTransaction() {
    return false;
  }

  @Override
  public void migrate(Context context) throws SQLException, IOException {
    Connection connection = context.getConnection();
    connection.setAutoCommit(false);
    AtomicLong cleaned = new AtomicLong();
    for (Table table : List.of(Table.OBJECTS, Table.WATCHED, Table.HISTORY)) {
      for (Object last = table == Table.HISTORY ? (Object) 0L : ""; last != null; ) {
        last = cleanAfter(connection, table, last, cleaned);
        connection.commit();
      }
    }
    connection.setAutoCommit(true);
    try (Statement sql = connection.createStatement()) {
      // Both databases leave the old content of a row in their files until these are rewritten.
      for (String step :
          shared
              ? List.of("VACUUM FULL objects, watched, history")
              : List.of("PRAGMA temp_store = FILE", "VACUUM", "PRAGMA wal_checkpoint(TRUNCATE)")) {
        sql.execute(step);
      }
    }
    if (cleaned.get() > 0) {
      Log.info(
          "env values and the like were taken out of "
              + cleaned
              + " stored object(s) and past version(s); older backups still have them");
    }
  }

  /** Returns the key of the last row that it read, or null if there was none. */
  private @Nullable Object cleanAfter(
      Connection connection, Table table, Object after, AtomicLong cleaned)
      throws SQLException, IOException {
    boolean past = table == Table.HISTORY;
    String key = past ? "seq" : "ref";
    Map<Object, byte[]> changed = new HashMap<>();
    Object last = null;
    try (PreparedStatement select =
        connection.prepareStatement(
            "SELECT %1$s, json FROM %2$s WHERE %1$s > ? %3$s ORDER BY %1$s LIMIT %4$d"
                .formatted(key, table, past ? "AND type = 'object'" : "", ROWS_AT_ONCE))) {
      select.setObject(1, after);
      try (ResultSet rows = select.executeQuery()) {
        while (rows.next()) {
          last = rows.getObject(1);
          byte[] before = past ? inflated(rows.getBytes(2)) : rows.getBytes(2);
          byte[] clean = cleaned(before);
          if (!Arrays.equals(before, clean)) {
            changed.put(last, past && clean.length > 0 ? deflated(clean) : clean);
          }
        }
      }
    }
    cleaned.addAndGet(changed.size());
    for (Map.Entry<Object, byte[]> row : changed.entrySet()) {
      String where = " WHERE " + key + " = ?";
      if (!past && row.getValue().length == 0) {
        execute(connection, "DELETE FROM " + table + where, row.getKey());
      } else {
        execute(
            connection, "UPDATE " + table + " SET json = ?" + where, row.getValue(), row.getKey());
        if (!shared && table.hasChecksum()) {
          execute(
              connection,
              "UPDATE " + table + " SET checksum = checksum(" + table.columns() + ")" + where,
              row.getKey());
        }
      }
    }
    return last;
  }

  /** Empty for a Secret. */
  private static byte[] cleaned(byte[] json) {
    Value object = Documents.json(new String(json, UTF_8));
    return object == null
        ? json
        : Confidential.isSecret(object) ? History.NOTHING : Confidential.without(object).json();
  }

  private static byte[] inflated(byte[] packed) throws IOException {
    try (InputStream json = new InflaterInputStream(new ByteArrayInputStream(packed))) {
      return packed.length == 0 ? packed : json.readAllBytes();
    }
  }

  private static byte[] deflated(byte[] json) throws IOException {
    try (InputStream packed = new DeflaterInputStream(new ByteArrayInputStream(json))) {
      return packed.readAllBytes();
    }
  }

  private static void execute(Connection connection, String sql, Object... values)
      throws SQLException {
    try (PreparedStatement statement = connection.prepareStatement(sql)) {
      for (int index = 0; index < values.length; index++) {
        statement.setObject(index + 1, values[index]);
      }
      statement.executeUpdate();
    }
  }
}
