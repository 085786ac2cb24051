package io.taintwise.service.store;

/**
 * Names the latest commit of a shared database. The count alone does not: after a failover to a
 * standby that lags, other commits get the counts of the lost ones.
 *
 * @param writer a random id that never makes two commits of one count; empty if none is recorded
 */
record LastCommit(long count, String writer) {
  static LastCommit in(SqlConnection sql) {
    String query = "SELECT count, coalesce(id, '') FROM commits LEFT JOIN writers USING (count)";
    return sql.list(query, row -> new LastCommit(row.getLong(1), row.getString(2))).get(0);
  }

  /** A data folder records no writers. */
  static long countIn(SqlConnection sql) {
    return sql.number("SELECT coalesce(max(count), -1) FROM commits");
  }

  /** Call it in the commit's transaction. */
  void recordIn(SqlConnection sql) {
    sql.update(
        "INSERT INTO writers VALUES (?1, ?2) ON CONFLICT (id) DO UPDATE SET count = ?2",
        writer,
        count);
  }

  /** Whether the database still has this commit, and so all before it. */
  boolean survivesIn(SqlConnection sql) {
    String query =
        "SELECT 1 FROM commits WHERE count >= ?2 AND (?1 = '' OR EXISTS (SELECT FROM writers WHERE id = ?1 AND writers.count >= ?2))";
    return sql.number(query, writer, count) == 1;
  }
}
