package io.taintwise.manifest;

import static io.taintwise.testing.Fixtures.node;
import static io.taintwise.testing.Fixtures.pod;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import io.taintwise.fact.object.GivenTaint;
import io.taintwise.fact.object.Node;
import io.taintwise.fact.value.Ref;
import io.taintwise.problem.Refusal;
import io.taintwise.problem.Refusal.Cause;
import io.taintwise.testing.Fixtures;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class ReadingFormsTest {
  private static final String YAML =
      """
      apiVersion: v1
      kind: Node
      metadata:
        name: a
      spec:
        taints:
          - key: k
            effect: NoExecute
      """;
  private static final String BODY =
      "\"metadata\":{\"name\":\"a\"},\"spec\":{\"taints\":[{\"key\":\"k\",\"effect\":\"NoExecute\"}]}";
  private static final String JSON = "{\"apiVersion\":\"v1\",\"kind\":\"Node\"," + BODY + "}";

  static Stream<String> forms() {
    return Stream.of(
        JSON,
        JSON + "\n" + JSON + "\n",
        "[" + JSON + "]",
        JSON + "\n---\n" + JSON,
        "\uFEFF" + JSON,
        "\uFEFF" + YAML,
        YAML.replace("\n", "\r\n"),
        "---\n# nothing\n---\n" + YAML + "---\n",
        "{" + BODY + ",\"kind\":\"Node\",\"apiVersion\":\"v1\"}",
        "{\"apiVersion\":\"v1\",\"items\":[" + JSON + "],\"kind\":\"List\"}",
        "{\"kind\":\"NodeList\",\"apiVersion\":\"v1\",\"items\":[{" + BODY + "}]}",
        "{\"apiVersion\":\"v1\",\"items\":[{" + BODY + "}],\"kind\":\"NodeList\"}",
        "apiVersion: v1\nkind: Node\nmetadata: {name: a, x: &t {key: k, effect: NoSchedule}}\nspec: {taints: [{<<: *t, effect: NoExecute}]}");
  }

  @ParameterizedTest
  @MethodSource("forms")
  void everyFormGivesTheSameFacts(String form) {
    assertThat(Fixtures.input(form).objects()).isEqualTo(Fixtures.input(YAML).objects()).hasSize(1);
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-16LE", "UTF-16BE"})
  void readsWhatPowerShellSaves(String charset) {
    for (String text : List.of(YAML, JSON)) {
      assertThat(
              new ManifestReader()
                  .read("x", ("\uFEFF" + text).getBytes(Charset.forName(charset)))
                  .finish()
                  .objects())
          .isEqualTo(Fixtures.input(YAML).objects());
    }
  }

  @Test
  void readsEveryEscapeOfYaml() {
    String escaped =
        "\\0\\a\\b\\t\\\t\\n\\v\\f\\r\\e\\ \\\"\\/\\\\\\N\\_\\L\\P\\x41\\u00e9\\U0001F600\\\n    !";
    ManifestObject node =
        Fixtures.input(
                YAML.replace("name: a", "name: a\n  annotations: {note: \"" + escaped + "\"}"))
            .objects()
            .get(Ref.node("a"));
    assertThat(((Node) node.fact()).annotations())
        .containsEntry("note", "\0\7\b\t\t\n\13\f\r\33 \"/\\\u0085\u00a0\u2028\u2029Aé😀!");
  }

  @Test
  void readsOneYamlDocumentLargerThanAnObjectMayBe() {
    String item =
        "- {apiVersion: v1, kind: Node, metadata: {name: n%d}, status: {images: '"
            + "x ".repeat(50_000)
            + "'}}\n";
    String list =
        IntStream.range(0, 100)
            .mapToObj(item::formatted)
            .collect(joining("", "apiVersion: v1\nitems:\n", "kind: List\n"));
    assertThat(Fixtures.input(list).objects()).hasSize(100);
  }

  @Test
  void skimsALargeInputWithoutLosingItsPlace() {
    Random random = new Random(6);
    IntFunction<String> noisy =
        index ->
            JSON.replace("\"a\"", "\"n" + index + "\"")
                    .replace(
                        "\"spec\":{",
                        "\"spec\":{\"unread\":[{\"a\":\""
                            + Stream.generate(
                                    () ->
                                        List.of("\\\\", "\\\"", "}", "]", "{", "é")
                                            .get(random.nextInt(6)))
                                .limit(random.nextInt(900))
                                .collect(joining())
                            + "\"},\n[]],")
                + "\n";
    String large = IntStream.range(0, 5000).mapToObj(noisy).collect(joining());
    assertThat(Fixtures.input(large).objects().values())
        .hasSize(5000)
        .allMatch(object -> object.facts(GivenTaint.class).size() == 1);
    assertThat(refusal(large + JSON.replace("NoExecute", "x")).getMessage())
        .startsWith("test.yaml:10001: Node/a");
    assertThat(
            refusal(large + "{\"kind\":\"Node\",\"apiVersion\":\"v1\",\"unread\":[[").getMessage())
        .contains("cut off");
  }

  @Test
  void refusesAListThatWasCutOff() {
    assertThat(refusal("apiVersion: v1\nitems:\n- " + JSON + "\n").getMessage())
        .contains("cut off");
    assertThat(refusal("{\"apiVersion\":\"v1\",\"items\":[" + JSON).why())
        .isEqualTo(Cause.UNREADABLE);
  }

  private static String nodesSharing(String anchored, int count) {
    String node = "- {apiVersion: v1, kind: Node, metadata: {name: n%d}, %s}\n";
    return IntStream.range(1, count)
        .mapToObj(index -> node.formatted(index, "unread: *shared"))
        .collect(
            joining("", "apiVersion: v1\nkind: List\nitems:\n" + node.formatted(0, anchored), ""));
  }

  @Test
  void limitsWhatTheAliasesOfAWholeFileExpandTo() {
    String fourMegabytes =
        "s: &s " + "x".repeat(1000) + ", t: &shared [" + "*s,".repeat(4000) + "]";
    Refusal refusal = refusal(nodesSharing(fourMegabytes, 50));
    assertThat(refusal.why()).isEqualTo(Cause.TOO_LARGE);
    assertThat(refusal.getMessage())
        .startsWith("test.yaml:8: YAML aliases expand to more than 16 MiB");
    assertThat(Fixtures.input(nodesSharing("s: &shared " + "x".repeat(2000), 10_000)).objects())
        .hasSize(10_000);
  }

  @Test
  void refusesPastEachLimit() {
    String bomb =
        IntStream.range(1, 12)
            .mapToObj(
                level ->
                    "a%d: &a%d [%s]\n"
                        .formatted(level, level, ("*a" + (level - 1) + ",").repeat(9)))
            .collect(joining("", "a0: &a0 x\n", ""));
    String huge = "x".repeat(9 << 20);
    assertThat(
            List.of(
                bomb,
                "a: " + "[".repeat(200),
                "{\"a\":" + "[".repeat(200),
                "{\"a\":\"" + huge + "\"}",
                "a: " + huge))
        .allSatisfy(text -> assertThat(refusal(text).why()).isEqualTo(Cause.TOO_LARGE));
  }

  @Test
  void neverRepeatsASecret() {
    assertThat(
            Fixtures.input(
                    "{apiVersion: v1, data: {a: hunter2}, kind: Secret, metadata: {name: s}}")
                .objects())
        .isEmpty();
    assertThat(
            List.of(
                "{\"kind\":\"Secret\",\"data\":{\"a\":hunter2}}",
                "kind: Secret\ndata:\n  a: \"hunter2\n",
                "kind: Secret\ndata:\n  a: *hunter2\n",
                "hunter2"))
        .allSatisfy(text -> assertThat(refusal(text).getMessage()).doesNotContain("hunter2"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
      kind: Node          | kind: node           | test.yaml:2: kind: `node` is not a kind; did you mean `Node`?
      kind: Node          | kind: Cluster        | test.yaml:1: apiVersion: must be `cluster.karmada.io/v1alpha1`
      effect: NoExecute   | effect: noexecute    | test.yaml:8: Node/a: spec.taints[0].effect: `noexecute` is not one of
      kind: Node          | kind: Ｎode          | test.yaml:2: kind: `Ｎode` is not a kind
      kind: Node          | kind: Status         | is an API server's error
      key: k              | key: True            | test.yaml:7: Node/a: spec.taints[0].key: must be a string, not a boolean; put it in quotes
      name: a             | name: a/b            | test.yaml:4: Node: metadata.name: must have
      """)
  void namesTheFileLineObjectAndField(String right, String wrong, String expected) {
    assertThat(refusal(YAML.replace(right, wrong)).getMessage()).contains(expected);
  }

  @ParameterizedTest
  @CsvSource({"NODELIST, NodeList", "Podlist, PodList", "NodeLsit, NodeList", "list, List"})
  void refusesAMisspeltListAndDoesNotDropItsItems(String written, String meant) {
    String head = "apiVersion: v1\nkind: " + written + "\n";

    assertThat(refusal(head + "items:\n- metadata: {name: a}\n").getMessage())
        .contains("test.yaml:2: kind: `" + written + "` is not a kind; did you mean `" + meant);
  }

  @Test
  void refusesTwoVersionsOfOneObject() {
    assertThat(refusal(node("a", "") + node("a", "{key: k, effect: NoExecute}")).getMessage())
        .contains("Node/a", "twice", "test.yaml:2");
    assertThat(refusal(YAML + YAML.replace("name: a", "name: b")).getMessage())
        .contains("`---` missing");
    assertThat(refusal(YAML + "apiVersion: v1\nitems: []\nkind: List\n").getMessage())
        .contains("`---` missing");
  }

  @Test
  void warnsOfNearMisses() {
    assertThat(warnings(pod("p", "a", "").replace("tolerations:", "toleration:")))
        .contains("spec.toleration", "did you mean `tolerations`");
    assertThat(warnings(YAML.replace("spec:\n  taints", "taints")))
        .contains("taints: is not read at this level");
    assertThat(
            warnings(
                Fixtures.read(Path.of("examples/5-exclusions.yaml"))
                    .replace("[example.com/spot]", "['gpu*']")))
        .contains("`gpu*` is taken literally");
    assertThat(
            warnings(
                Fixtures.read(Path.of("examples/2-taint-policy.yaml"))
                    .replace("operator: In", "operator: Is")))
        .contains("`Is` is not In or NotIn");
  }

  @Test
  void findsTheDeschedulerPolicyInItsConfigMap() {
    String policy = Fixtures.read(Path.of("policies/descheduler.yaml"));
    String configMap =
        "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: d}\ndata:\n  policy.yaml: |\n"
            + policy.indent(4);
    assertThat(Fixtures.input(configMap).objects()).isEqualTo(Fixtures.input(policy).objects());
    assertThat(refusal(configMap.replace("Total: 20", "Total: many")).getMessage())
        .startsWith("test.yaml:11: DeschedulerPolicy: maxNoOfPodsToEvictTotal");
  }

  private static String warnings(String text) {
    return Fixtures.evaluate(Fixtures.SHIPPED, text).warnings().toString();
  }

  private static Refusal refusal(String text) {
    return catchThrowableOfType(Refusal.class, () -> Fixtures.input(text));
  }
}
