package io.taintwise.manifest;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.taintwise.problem.Refusal;
import io.taintwise.testing.Fixtures;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ReadingFaultsTest {
  private static final String NODE =
      "{\"apiVersion\": \"v1\", \"kind\": \"Node\", \"metadata\": {\"name\": \"a\"}";

  @Test
  void aRefusalOnTheSecondThreadEndsTheReading() {
    String nameless = "{\"apiVersion\": \"v1\", \"kind\": \"Node\"}\n";
    assertThatThrownBy(() -> Fixtures.input((NODE + "}\n").repeat(2100) + nameless.repeat(2000)))
        .isInstanceOfSatisfying(Refusal.class, each -> assertThat(each.problems()).hasSize(101))
        .hasMessageEndingWith("stopped reading after 100 problems");
  }

  @ParameterizedTest
  @ValueSource(strings = {"\"spec\": {\"providerID\": \"hunter2", "\"unread\": [hunter2]}"})
  void malformedJsonIsNeverQuoted(String rest) {
    assertThatThrownBy(() -> Fixtures.input(NODE + ",\n" + rest))
        .hasMessageStartingWith("test.yaml:2: not valid JSON")
        .hasMessageNotContaining("hunter2");
  }

  @Test
  void aFileThatIsNoManifestIsWarnedOfOnlyIfItIsNamed(@TempDir Path folder) {
    Path file = Fixtures.write(folder.resolve("ci.yaml"), "stages: [build]\n");
    assertThat(new ManifestReader().read(folder).finish().warnings()).isEmpty();
    assertThat(new ManifestReader().read(file).finish().warnings())
        .singleElement()
        .asString()
        .contains("no kind and no apiVersion");
  }
}
