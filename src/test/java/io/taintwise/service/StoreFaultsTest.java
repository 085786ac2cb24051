package io.taintwise.service;

import static io.taintwise.testing.Fixtures.node;
import static io.taintwise.testing.Fixtures.pod;
import static io.taintwise.testing.Fixtures.tolerating;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.taintwise.fact.value.Ref;
import io.taintwise.manifest.ManifestObject;
import io.taintwise.problem.Refusal;
import io.taintwise.rulebook.Sources;
import io.taintwise.service.store.DataFolder;
import io.taintwise.service.store.EventLog;
import io.taintwise.service.store.Store;
import io.taintwise.service.store.Table;
import io.taintwise.testing.Fixtures;
import io.taintwise.testing.Run;
import io.taintwise.testing.TestService;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What is acknowledged comes back, and a store that cannot promise that says so. */
class StoreFaultsTest {
  private static final String FLEET =
      node("a", "{key: k, effect: NoExecute}") + pod("p", "a", tolerating("k", 300));

  /** As they are written between YAML's double quotes. */
  private static final List<String> ODD_TEXTS =
      List.of(
          "",
          "plain",
          "😀",
          "\\ud83d\\ude00",
          "\\ud83d",
          "\\udc00x",
          "\\0",
          "\\n---\\n",
          "\\L",
          "\\\\",
          "\\\"",
          "<<",
          "items",
          "kind",
          "é".repeat(30_000),
          "k".repeat(60_000));

  private static final List<String> ODD_VALUES =
      List.of(
          "~",
          ".inf",
          ".nan",
          "0x1F",
          "0o17",
          "1_000",
          "-.5",
          "+1",
          "1e999",
          "007",
          "9".repeat(2000),
          "yes",
          "2026-03-01",
          "!!binary aGk=",
          "[]",
          "{}",
          "{<<: {<<: {a: b}}}");

  @TempDir Path folder;

  private static String text(Random random) {
    return '"' + ODD_TEXTS.get(random.nextInt(ODD_TEXTS.size())) + '"';
  }

  private static String value(Random random, int depth) {
    return switch (random.nextInt(depth == 0 ? 2 : 4)) {
      case 0 -> text(random);
      case 1 -> ODD_VALUES.get(random.nextInt(ODD_VALUES.size()));
      case 2 -> "[" + value(random, depth - 1) + ", " + value(random, depth - 1) + "]";
      default -> "{? " + text(random) + " : " + value(random, depth - 1) + "}";
    };
  }

  private static String oddObject(Random random, int number) {
    String name = random.nextInt(4) == 0 ? text(random) : "o" + number;
    String metadata =
        "metadata: {name: %s, uid: %s, annotations: {? %s : %s}}, extra: %s"
            .formatted(name, text(random), text(random), text(random), value(random, 3));
    return switch (random.nextInt(4)) {
      case 0 ->
          "{apiVersion: v1, kind: ConfigMap, %s, data: %s}".formatted(metadata, value(random, 3));
      case 1 ->
          "{apiVersion: v1, kind: Node, %s, spec: {taints: [{key: k, effect: NoExecute}]}}"
              .formatted(metadata);
      case 2 -> "{apiVersion: v1, kind: Pod, %s, spec: {nodeName: a}}".formatted(metadata);
      default ->
          "{items: [{%s, spec: {nodeName: a}}], kind: PodList, apiVersion: v1}".formatted(metadata);
    };
  }

  private static Map<Ref, ManifestObject> objectsOf(TestService service) {
    return service.service().fleet().readObjects(Map::copyOf);
  }

  @ParameterizedTest
  @ValueSource(longs = {1, 2, 3})
  void whateverIsAcceptedSurvivesARestart(long seed) {
    Random random = new Random(seed);
    try (TestService service = new TestService(folder)) {
      service.post(FLEET);
      for (int number = 0; number < 150; number++) {
        try {
          service.post(oddObject(random, number));
        } catch (Refusal refused) {
          assertThat(refused.why())
              .isIn(Refusal.Cause.INVALID, Refusal.Cause.UNREADABLE, Refusal.Cause.TOO_LARGE);
        }
      }
      Map<Ref, ManifestObject> objects = objectsOf(service);
      List<String> decisions = service.decisions();
      int events = service.events().size();
      service.at("1s").stop();

      assertThat(objects).hasSizeGreaterThan(50);
      assertThat(objectsOf(service).keySet()).containsExactlyInAnyOrderElementsOf(objects.keySet());
      objectsOf(service)
          .forEach((ref, object) -> assertThat(object.facts()).isEqualTo(objects.get(ref).facts()));
      assertThat(service.decisions()).isEqualTo(decisions);
      assertThat(service.events()).hasSize(events);
    }
  }

  @Test
  void anObjectThatAliasesMakeLargerThanTheLimitLoadsAgain() {
    try (TestService service = new TestService(folder)) {
      service.post(
          "{apiVersion: v1, kind: ConfigMap, metadata: {name: c}, data: {a: &a "
              + "x".repeat(100_000)
              + ", b: ["
              + "*a, ".repeat(100)
              + "]}}");
      service.stop();

      assertThat(objectsOf(service)).hasSize(1);
    }
  }

  private Path stored() {
    try (TestService service = new TestService(folder.resolve("data"))) {
      service.post(FLEET);
    }
    return folder.resolve("data/taintwise.db");
  }

  private void assertDoesNotStart(String why) {
    assertThatThrownBy(() -> new TestService(folder.resolve("data")).service())
        .hasMessageContainingAll("damaged", why, "taintwise backup");
  }

  @Test
  void anEmptyOrMissingDatabaseDoesNotStart() throws IOException {
    Path database = Files.write(stored(), new byte[0]);
    assertDoesNotStart("is empty");

    Files.delete(database);
    assertDoesNotStart("is missing");
  }

  @Test
  void aDatabaseThatLacksItsLastCommitsDoesNotStart() throws IOException {
    byte[] earlier = Files.readAllBytes(stored());
    Files.write(stored(), earlier);

    assertDoesNotStart("commit(s) are missing");
  }

  @Test
  void aFlippedBitIsRefusedOrChangesNothing() throws IOException {
    Path database = stored();
    byte[] sound = Files.readAllBytes(database);
    String before = contentOf(database.getParent());
    Random random = new Random(7);
    int refused = 0;
    for (int at :
        random.ints(0, sound.length).filter(each -> sound[each] != 0).limit(80).toArray()) {
      byte[] damaged = sound.clone();
      damaged[at] ^= (byte) (1 << random.nextInt(8));
      Path copy = Files.createTempDirectory(folder, "damaged");
      Files.write(copy.resolve("taintwise.db"), damaged);
      try {
        assertThat(contentOf(copy)).as("byte %d", at).isEqualTo(before);
      } catch (Refusal refusal) {
        assertThat(refusal).hasMessageContaining("damaged");
        refused++;
      }
    }
    assertThat(refused).isPositive();
  }

  private static String contentOf(Path data) {
    try (Store store = new Store(new DataFolder(data), 100)) {
      StringBuilder all = new StringBuilder();
      store.list("", "", "", 100, (ref, json) -> all.append(ref).append(new String(json, UTF_8)));
      return all
          + " "
          + store.memory()
          + store.announced()
          + store.lastGood()
          + store.events().page(null, EventLog.Filter.ALL, 100);
    }
  }

  @Test
  void withItsFolderGoneNoWriteIsAcknowledgedAndNoDeadlineMoves() throws IOException {
    try (TestService service = new TestService(folder.resolve("data"))) {
      service.post(FLEET);
      PathUtils.deleteDirectory(folder.resolve("data"));

      assertThatThrownBy(() -> service.at("1m").post(node("a", "")))
          .hasMessageContaining("deleted or replaced");
      assertThat(service.service().fleet().store().loss()).isPresent();
      assertThat(service.at("2m").decisions()).containsExactly("Evict p 10:05:00");
    }
  }

  @Test
  void whatTimeAndReloadsBringIsStoredOnceTheStoreIsBack() throws IOException {
    Path data = folder.resolve("data");
    try (TestService service = new TestService(data)) {
      service.post(FLEET);
      Files.move(data, folder.resolve("away"));
      assertThat(
              service
                  .at("6m")
                  .reload(
                      new Sources(
                          true,
                          List.of(),
                          List.of(
                              Fixtures.file(
                                  "g.yaml",
                                  "{apiVersion: taintwise/v1alpha1, kind: EvictionGuard, metadata: {name: g}, spec: {frozen: true}}")))))
          .isEmpty();
      assertThat(service.decisions()).containsExactly("Hold p 10:05:00");

      Files.move(folder.resolve("away"), data);
      assertThat(service.at("7m").events())
          .containsExactly(
              "made 10:00:00", "reloaded 10:07:00", "withdrawn 10:07:00", "made 10:07:00");
      assertThat(service.service().fleet().store().lastGood()).contains(service.disk);
    }
  }

  @Test
  void aBackupOfARunningServiceOpensAsItWasThen() {
    Path copy = folder.resolve("copy");
    try (TestService service = new TestService(folder.resolve("data"));
        TestService restored = new TestService(copy)) {
      service.post(FLEET);
      assertThat(Run.of("backup", copy, "--data", folder.resolve("data")).status()).isZero();
      service.post(node("a", ""));

      assertThat(Run.of("backup", copy, "--data", folder.resolve("data")).err())
          .contains("is not empty");
      assertThat(restored.at("1m").decisions()).containsExactly("Evict p 10:05:00");
    }
  }

  @Test
  void aStoreIsCopiedWholeButOnlyIntoANewOne(@TempDir Path from, @TempDir Path to) {
    try (TestService service = new TestService(from)) {
      service.post("{apiVersion: v1, kind: Node, metadata: {name: a}}");
    }
    try (Store source = new Store(new DataFolder(from), 100);
        Store target = new Store(new DataFolder(to), 100)) {
      assertThat(target.copyFrom(source))
          .containsEntry(Table.OBJECTS, 1L)
          .containsEntry(Table.LAST_GOOD, 1L);
      assertThat(target.get(Ref.node("a"))).isPresent();
      assertThat(target.memory()).containsExactlyInAnyOrderElementsOf(source.memory());
      assertThatThrownBy(() -> target.copyFrom(source)).hasMessageContaining("is in use already");
    }
  }
}
