package io.taintwise.manifest;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.taintwise.testing.Fixtures;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OwnPoliciesTest {
  private static Input read(String policy) {
    return Fixtures.input("{apiVersion: taintwise/v1alpha1, " + policy + "}");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      kind: EvictionGuard, metadata: {name: g}     | spec: is required
      kind: EvictionExemption, metadata: {name: e} | spec: is required
      kind: TaintPolicy, metadata: {name: p}, spec: {targetKind: Node, taints: [{key: k, effect: NoExecute}], \
      addOnConditions: [{conditionType: Ready, operator: NotIn, statusValues: []}]} | NotIn passes whatever the status
      """)
  void refusesWhatWouldSilentlyDoTooMuchOrNothing(String policy, String error) {
    assertThatThrownBy(() -> read(policy)).hasMessageContaining(error);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      kind: EvictionGuard, metadata: {name: g, namespace: shop}, spec: {frozen: true}    | use spec.namespaces
      kind: EvictionExemption, metadata: {name: e}, spec: {namespaces: [], selector: {}} | exempts every workload
      """)
  void warnsOfAWiderReachThanItSeemsToHave(String policy, String warning) {
    assertThat(read(policy).objects().values().iterator().next().warnings())
        .singleElement()
        .asString()
        .contains(warning);
  }

  @Test
  void blamesTheApiVersionWhenTheKindIsRight() {
    assertThatThrownBy(
            () -> Fixtures.input("{apiVersion: taintwise.io/v1alpha1, kind: EvictionGuard}"))
        .hasMessageContaining("apiVersion: must be `taintwise/v1alpha1`");
  }
}
