package io.taintwise.manifest;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.taintwise.rulebook.Sources;
import io.taintwise.service.state.FactWriter;
import io.taintwise.testing.Fixtures;
import io.taintwise.testing.Run;
import io.taintwise.testing.TestService;
import java.io.ByteArrayInputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class IncompleteInputTest {
  private static final String NODE = "apiVersion: v1\nkind: Node\nmetadata:\n  name: a";

  private static byte[] page(String kind, String version, String next) {
    return "{apiVersion: v1, kind: %sList, metadata: {resourceVersion: '%s', continue: '%s'}, items: []}"
        .formatted(kind, version, next)
        .getBytes(UTF_8);
  }

  @Test
  void aListIsWholeOnlyWithItsOwnLastPage() {
    ManifestReader reader =
        new ManifestReader()
            .read("1", page("Pod", "7", "more"))
            .read("2", page("Node", "7", ""))
            .read("3", page("Pod", "8", ""));
    assertThat(reader.gaps()).singleElement().asString().contains("1: the list of Pod objects");

    assertThat(reader.read("4", page("Pod", "7", "")).read("5", page("Pod", "7", "more")).gaps())
        .isEmpty();
  }

  @Test
  void aStreamThatEndsInTheMiddleOfALineIsWarnedOf() {
    assertThat(Run.withInput(NODE, "eval", "-", "-o", "json").out()).contains("middle of a line");
    assertThat(Run.withInput(NODE + "\n", "eval", "-", "-o", "json").out())
        .doesNotContain("middle of a line");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "\n  ",
        "\r\n ",
        "\nspec:",
        "\nspec:\n  taints: ",
        "\nspec:\n  unread:\n  -",
        "\nspec:\n  unread: |-",
        "\nspec:\n  unread:\n    fir",
        "\n---\napiVersion: policy/v1\nkind: PodDisr"
      })
  void aStreamThatShowsACutIsRefused(String end) {
    assertThatThrownBy(() -> streamed(NODE + end))
        .hasMessageMatching("(?s)body:\\d+: .*looks cut off.*");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        " ",
        "\n---",
        "\n...",
        "\n# spec:",
        "\nspec:\n# taints:",
        "\nspec: {}",
        "\nspec: null",
        "\nunread: ''",
        "\nunread: a-",
        "\nunread:\n- word",
        "\nunread:\n  some words",
        "\nunread: |\n  key:",
        "\nunread: &a\n  b:\nmore: *a"
      })
  void oneThatLacksOnlyItsLastNewlineIsTaken(String end) {
    assertThat(streamed(NODE + end).objects()).isEqualTo(streamed(NODE + end + "\n").objects());
  }

  @Test
  void aListMayEndWithItsKind() {
    assertThat(
            streamed(
                    "apiVersion: v1\nitems:\n- {apiVersion: v1, kind: Node, metadata: {name: a}}\nkind: List")
                .objects())
        .hasSize(1);
  }

  @Test
  void anIndentedLastLineIsACutInADumpButNotInAFileThatSomeoneWrote() {
    assertThatThrownBy(() -> Fixtures.input(NODE + "\n  uid: 0a1\n  "))
        .hasMessageContaining("Node/a: the YAML ends in the indentation");
    assertThat(Fixtures.input(NODE + "\n  ").warnings()).isEmpty();
  }

  @Test
  void aCutReplacementChangesNothing(@TempDir Path folder) {
    String cut =
        Fixtures.node("a", "{key: k, effect: NoExecute}")
            + "---\napiVersion: v1\nkind: Pod\nmetadata: {name: p}\nspec:\n  nodeName: a\n  ";
    try (TestService service = new TestService(folder)) {
      service.post(cut + "tolerations: [{operator: Exists}]" + "\n" + Fixtures.node("b", ""));
      assertThatThrownBy(() -> service.put(cut, new FactWriter.Scope(List.of(), "", true)))
          .hasMessageContaining("looks cut off");
      assertThat(service.decisions()).isEmpty();
      assertThat(service.service().fleet().<Integer>readObjects(Map::size)).isEqualTo(3);
    }
  }

  @Test
  void aCutPolicyFileIsRefusedUnlessAStoreHasKeptIt() {
    String cut =
        "apiVersion: taintwise/v1alpha1\nkind: EvictionExemption\nmetadata: {name: e}\nspec:\n  expires:";
    Sources sources = new Sources(true, List.of(), List.of(Fixtures.file("e.yaml", cut)));
    assertThatThrownBy(() -> Fixtures.RULEBOOK.load(sources))
        .hasMessageContaining(
            "e.yaml:5: EvictionExemption/e: the YAML ends in the middle of an entry");
    assertThat(Fixtures.RULEBOOK.loadStored(sources).policies().objects()).hasSize(1);
  }

  private static Input streamed(String yaml) {
    return new ManifestReader()
        .read("body", new ByteArrayInputStream(yaml.getBytes(UTF_8)))
        .finish();
  }

  @Test
  void aDumpThatEndsMidLineIsWarnedOfButNotAFileThatSomeoneWrote() {
    assertThat(Fixtures.input(NODE + "\n  uid: 0a1").warnings()).hasSize(1);
    assertThat(Fixtures.input(NODE).warnings()).isEmpty();
  }
}
