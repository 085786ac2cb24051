package io.taintwise.docs;

import static org.assertj.core.api.Assertions.assertThat;

import io.taintwise.testing.Fixtures;
import java.nio.file.Path;
import java.util.regex.Pattern;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DashboardTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "deploy/grafana/taintwise.json",
        "deploy/alerts/prometheus-rule.yaml",
        "docs/metrics.md"
      })
  void everyMetricThatItNamesIsServed(String file) {
    String source = Fixtures.read(Path.of("src/main/java/io/taintwise/http/Metrics.java"));
    assertThat(
            Pattern.compile("taintwise_([a-z_]+?)(_total|_seconds\\w*)?\\b")
                .matcher(Fixtures.read(Path.of(file)))
                .results()
                .map(each -> each.group(1).replace('_', '.')))
        .isNotEmpty()
        .allSatisfy(
            name ->
                assertThat(source)
                    .containsPattern("\"(taintwise\\.)?" + Pattern.quote(name) + "\""));
  }
}
