package io.taintwise.service;

import static io.taintwise.testing.Fixtures.node;
import static io.taintwise.testing.Fixtures.pod;
import static io.taintwise.testing.Fixtures.tolerating;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.taintwise.problem.Refusal;
import io.taintwise.service.reload.EvictionGate;
import io.taintwise.service.state.FactWriter;
import io.taintwise.service.store.EventLog;
import io.taintwise.service.store.LostWrites;
import io.taintwise.service.store.Postgres;
import io.taintwise.testing.Fixtures;
import io.taintwise.testing.PostgresServer;
import io.taintwise.testing.Run;
import io.taintwise.testing.Served;
import io.taintwise.testing.TestService;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Replicas in one process, on a real PostgreSQL and the test's clock. */
@Tag("postgres")
class SharedStoreIT {
  private static final String TAINTED = node("a", "{key: k, effect: NoExecute}");
  private static final String CAP =
      "---\n{apiVersion: taintwise/v1alpha1, kind: EvictionGuard, metadata: {name: g}, spec: {maxEvictions: 1, per: 10m}}\n";
  private static PostgresServer postgres;

  private final String url = postgres.newUrl();
  private final TestService one = replica();
  private final TestService other = replica();

  @BeforeAll
  static void start() {
    postgres = new PostgresServer();
  }

  @AfterAll
  static void stop() {
    postgres.close();
  }

  @AfterEach
  void close() {
    one.close();
    other.close();
  }

  private TestService replica() {
    return new TestService(() -> new Postgres(url, Map.of()));
  }

  @Test
  void aWriteShowsOnEveryReplicaAndEachEventIsLoggedOnce() {
    other.service();
    one.post(TAINTED);
    other.at("1m").post(pod("p", "a", tolerating("k", 300)));

    assertThat(one.decisions()).containsExactly("Evict p 10:05:00");
    one.at("5m");
    other.at("6m").delete("Pod/shop/p");
    assertThat(one.decisions()).isEmpty();
    assertThat(one.events())
        .containsExactly("made 10:01:00", "due 10:05:00", "withdrawn 10:06:00")
        .isEqualTo(other.events());
  }

  @Test
  void everyReplicaKnowsThePastThatTheOthersWrote() {
    other.service();
    one.post(TAINTED);
    other.at("1m").post(pod("p", "a", tolerating("k", 300)));
    one.at("6m").delete("Pod/shop/p");

    for (TestService replica : List.of(one, other)) {
      assertThat(replica.at("7m").decisions()).isEmpty();
      assertThat(
              replica
                  .service()
                  .past()
                  .ask(
                      TestService.TEN.plusSeconds(120),
                      then ->
                          then.state()
                              .decisions()
                              .map(each -> each.subject() + " " + each.at())
                              .toList())
                  .join())
          .containsExactly("Pod/shop/p 2026-03-01T10:05:00Z");
    }
  }

  @Test
  void aPlaceThatOneReplicaGaveIsTakenOnAll() {
    other.service();
    one.post(TAINTED + CAP + pod("q", "a", ""));
    one.delete("Pod/shop/q");
    other.post(pod("p", "a", ""));

    assertThat(other.at("9m59s").decisions()).containsExactly("Hold p");
    assertThat(one.at("10m").decisions())
        .containsExactly("Evict p 10:10:00")
        .isEqualTo(other.decisions());
  }

  @Test
  void replicasRunTheAcceptedRulesAndANewOnePassesTheGate() {
    String evicting =
        "rule \"mine\" when Tainted($n : target, $t : taint) $p : Pod(node == $n) then insertLogical(Eviction.of($p, $n, $t, \"mine\")); end";
    one.gates = List.of(new EvictionGate(0));
    other.gates = one.gates;
    one.post(node("a", "{key: k, effect: NoSchedule}") + pod("p", "a", ""));
    assertThat(one.reloadRule(evicting)).isNotEmpty();
    other.disk = one.disk;
    assertThat(other.decisions()).isEmpty();

    assertThat(other.service().reloader().reload(true)).isEmpty();
    assertThat(one.decisions()).containsExactly("Evict p 10:00:00");
    assertThat(one.service().reloader().errors()).isEmpty();
  }

  @Test
  void randomWritesThroughTwoReplicasDecideAndLogAsOneService(@TempDir Path folder) {
    Random random = new Random(14);
    try (TestService alone = new TestService(folder)) {
      other.service();
      for (int step = 0; step < 200; step++) {
        String body =
            switch (random.nextInt(4)) {
              case 0 ->
                  node(
                      "n" + random.nextInt(3),
                      random.nextBoolean() ? "{key: k, effect: NoExecute}" : "");
              case 1 -> CAP.replace(": 1,", ": " + (1 + random.nextInt(3)) + ",");
              default ->
                  pod(
                      "p" + random.nextInt(12),
                      "n" + random.nextInt(3),
                      random.nextBoolean() ? "" : tolerating("k", 100));
            };
        (random.nextBoolean() ? one : other).at(step + "m").post(body);
        alone.at(step + "m").post(body);

        assertThat(Fixtures.rendered((random.nextBoolean() ? one : other).result()))
            .as("step %d", step)
            .isEqualTo(Fixtures.rendered(alone.result()));
      }
      assertThat(one.service().fleet().store().announced().keySet())
          .isEqualTo(alone.service().fleet().store().announced().keySet());
    }
  }

  @Test
  void aLargeWriteAndOddTextReachTheOtherReplica() {
    other.service();
    one.post(
        IntStream.range(0, 5100).mapToObj(each -> pod("p" + each, "b", "")).collect(joining()));
    one.post(
        TAINTED
            + CAP
            + pod("odd", "a", "")
                .replace(
                    "namespace: shop",
                    "namespace: shop, uid: \"\\0\\ud83d" + "x".repeat(9000) + "\""));

    assertThat(other.decisions()).containsExactly("Evict odd 10:00:00");
    assertThat(other.service().fleet().<Integer>readObjects(Map::size)).isEqualTo(5103);
  }

  @Test
  void withoutTheDatabaseNothingIsDecidedAndAfterwardsNoDeadlineHasMoved() {
    one.post(TAINTED + pod("p", "a", tolerating("k", 300)));
    postgres.kill();
    try {
      assertThatThrownBy(() -> one.at("1m").post(node("a", "")))
          .isInstanceOf(Refusal.class)
          .hasMessageNotContaining(PostgresServer.PASSWORD);
      assertThatThrownBy(one::result).isInstanceOf(Refusal.class);
      assertThat(one.service().fleet().store().loss()).isPresent();
    } finally {
      postgres.start();
    }

    assertThat(one.at("6m").decisions()).containsExactly("Evict p 10:05:00");
    assertThat(one.events()).containsExactly("made 10:00:00", "due 10:06:00");
  }

  @Test
  void afterAFailoverThatLosesWritesEveryEvictionIsHeldUntilTheFreezeIsDeleted()
      throws IOException {
    one.post(TAINTED + pod("p", "a", tolerating("k", 300)));
    other.decisions();
    postgres.leaveStandbyBehind();
    one.post(CAP.replace("maxEvictions: 1, per: 10m", "frozen: true"));
    long lastEvent = one.service().fleet().store().events().latest();
    postgres.failOver();

    // This replica never saw the guard, and commits past the count of the one that did.
    other.at("1m").at("1m1s");
    IntStream.range(0, 3).forEach(each -> other.post(node("n" + each, "")));
    assertThat(other.service().fleet().hasLostWrites()).isFalse();
    one.at("1m").at("2m");

    other.stop();
    for (TestService replica : List.of(one, other)) {
      assertThat(replica.at("6m").result().decisions())
          .singleElement()
          .satisfies(
              held ->
                  assertThat(held.origin().reason()).isEqualTo(LostWrites.GUARD + " is frozen"));
      assertThat(replica.service().fleet().hasLostWrites()).isTrue();
    }
    assertThat(
            one.service().fleet().store().events().page(lastEvent, EventLog.Filter.ALL, 9).events())
        .extracting(EventLog.Entry::type)
        .containsExactly("writes-lost", "withdrawn", "made");

    other.put(CAP, new FactWriter.Scope(List.of("EvictionGuard"), "", true));
    assertThat(one.decisions()).containsExactly("Hold p 10:05:00");
    other.delete(LostWrites.GUARD.toString());
    assertThat(one.decisions()).containsExactly("Evict p 10:05:00");
    assertThat(one.service().fleet().hasLostWrites()).isFalse();
  }

  @Test
  void aReplicaThatWasAwayForMoreCommitsThanAreListedSeesNoLoss() throws SQLException {
    one.post(TAINTED);
    other.post(pod("p", "a", ""));
    execute("DELETE FROM " + schema() + ".changes");

    assertThat(one.decisions()).containsExactly("Evict p 10:00:00");
  }

  @Test
  void whileAWriteWaitsForTheLockReadsAreAnsweredAndUpToDate() throws SQLException {
    one.post(TAINTED);
    other.post(pod("p", "a", tolerating("k", 300)));
    CompletableFuture<?> write;
    try (Connection hung = postgres.connect()) {
      takeLock(hung);
      write = CompletableFuture.runAsync(() -> one.post(node("b", "")));
      Served.eventually(() -> assertThat(isSomeoneWaiting(hung)).isTrue());

      assertThat(one.at("6m").decisions()).containsExactly("Evict p 10:05:00");
      assertThat(other.at("6m").decisions()).containsExactly("Evict p 10:05:00");
      assertThat(write).isNotDone();
    }
    write.join();
    other.decisions();
    assertThat(other.events()).containsExactly("made 10:00:00", "due 10:06:00");
  }

  @Test
  void aPlaceUnderACapIsNotShownBeforeItIsStored() throws SQLException {
    one.post(TAINTED + CAP + pod("p", "a", "") + pod("q", "a", ""));
    one.delete("Pod/shop/p");
    try (Connection hung = postgres.connect()) {
      takeLock(hung);
      assertThatThrownBy(one.at("10m")::decisions).hasMessageContaining("not stored yet");
    }
    Served.eventually(() -> assertThat(one.decisions()).containsExactly("Evict q 10:10:00"));
  }

  @Test
  void aFullDatabaseIsFailingUntilItHasTakenAsMuchAsItRefused() throws SQLException {
    String large = node("b", "").replace("name: b", "name: b, uid: " + "x".repeat(100_000));
    one.post(TAINTED);
    execute(
        """
        SET search_path = %s;
        CREATE FUNCTION refuse() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RAISE disk_full; END';
        CREATE TRIGGER no_room BEFORE INSERT ON objects FOR EACH ROW WHEN (length(NEW.json) > 9000) EXECUTE FUNCTION refuse()
        """
            .formatted(schema()));
    assertThatThrownBy(() -> one.post(large)).isInstanceOf(Refusal.class);
    one.at("1m").post(node("c", ""));
    assertThat(one.service().fleet().store().trouble()).isPresent();

    execute("DROP TRIGGER no_room ON " + schema() + ".objects");
    one.post(large);
    assertThat(one.service().fleet().store().trouble()).isEmpty();
  }

  private String schema() {
    return StringUtils.substringAfterLast(url, '=');
  }

  private static void execute(String sql) throws SQLException {
    try (Connection session = postgres.connect();
        Statement statement = session.createStatement()) {
      statement.execute(sql);
    }
  }

  private void takeLock(Connection session) throws SQLException {
    try (Statement statement = session.createStatement()) {
      statement.execute(
          "SELECT pg_advisory_lock(hashtext('taintwise'), hashtext('" + schema() + "'))");
    }
  }

  private static boolean isSomeoneWaiting(Connection session) {
    try (Statement statement = session.createStatement()) {
      return statement.executeQuery("SELECT FROM pg_locks WHERE NOT granted").next();
    } catch (SQLException fault) {
      throw new IllegalStateException(fault);
    }
  }

  @Test
  void aDataFolderMovesWholeAndOnlyIntoANewDatabase(@TempDir Path folder) {
    List<String> events;
    try (TestService old = new TestService(folder)) {
      old.post(TAINTED + CAP + pod("gone", "a", "") + pod("p", "a", tolerating("k", 300)));
      old.delete("Pod/shop/gone");
      events = old.events();
    }

    assertThat(Run.of("move-data", "--data", folder, "--database", url).out())
        .startsWith("copied 3 objects");
    assertThat(one.events()).isEqualTo(events);
    assertThat(one.at("9m").decisions()).containsExactly("Hold p 10:05:00");
    assertThat(Run.of("move-data", "--data", folder, "--database", url).err())
        .contains("in use already");
  }

  @Test
  void noErrorShowsThePassword(@TempDir Path folder) {
    try (TestService old = new TestService(folder)) {
      old.post(TAINTED);
    }
    for (String wrong :
        List.of(
            "--database=" + url.replace("taintwise:", "nobody:"),
            "--database=" + url + "&x=y",
            "--database=" + url.replace("@", "/@"),
            "--databse=" + url)) {
      Run run = Run.of("move-data", "--data", folder, wrong);
      assertThat(run.status()).isEqualTo(2);
      assertThat(run.err()).isNotEmpty().doesNotContain(PostgresServer.PASSWORD);
    }
  }
}
