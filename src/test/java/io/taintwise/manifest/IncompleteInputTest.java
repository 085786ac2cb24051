package io.taintwise.manifest;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.taintwise.testing.Fixtures;
import io.taintwise.testing.Run;
import org.junit.jupiter.api.Test;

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

  @Test
  void soIsADumpButNotAFileThatSomeoneWrote() {
    assertThat(Fixtures.input(NODE + "\n  uid: 0a1").warnings()).hasSize(1);
    assertThat(Fixtures.input(NODE).warnings()).isEmpty();
  }
}
