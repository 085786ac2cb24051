package io.taintwise.manifest;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.taintwise.testing.Fixtures;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PodSpecFaultsTest {
  private static ManifestObject pod(String spec) {
    String pod = "{apiVersion: v1, kind: Pod, metadata: {name: p}, spec: {" + spec + "}}";
    return Fixtures.input(pod).objects().values().iterator().next();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      value: v                                         | must be Exists when there is no key
      key: k, operator: Exists, value: v               | Exists takes no value
      key: k, operator: Equals                         | is not one of Equal, Exists, Lt, Gt
      key: k, effect: NoSchedule, tolerationSeconds: 5 | must be NoExecute
      """)
  void refusesATolerationThatTheApiServerWould(String toleration, String error) {
    assertThatThrownBy(() -> pod("tolerations: [{" + toleration + "}]"))
        .hasMessageContaining(error);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      matchExpressions: [{key: k, operator: Gt, values: [x]}]     | Gt needs one integer
      matchExpressions: [{key: k, operator: In}]                  | In needs values
      matchFields: [{key: k, operator: Gt, values: ["1"]}]        | `Gt` is not one of In
      """)
  void warnsOfANodeTermThatMatchesNothing(String term, String warning) {
    String required = "requiredDuringSchedulingIgnoredDuringExecution";
    String affinity = "affinity: {nodeAffinity: {%s: {nodeSelectorTerms: [{%s}]}}}";
    assertThat(pod(affinity.formatted(required, term)).warnings())
        .singleElement()
        .asString()
        .contains(warning, "matches nothing");
  }
}
