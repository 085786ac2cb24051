package io.taintwise.report;

import static org.assertj.core.api.Assertions.assertThat;

import io.taintwise.testing.Fixtures;
import io.taintwise.testing.Run;
import org.junit.jupiter.api.Test;

class DueCommandsTest {
  private static String script(String manifests) {
    return Run.withInput(manifests, "eval", "-", "-o", "kubectl").out();
  }

  @Test
  void taintsANodeBeforeItEvictsExactlyThePodThatWasRead() {
    String policy =
        """
        ---
        {apiVersion: taintwise/v1alpha1, kind: TaintPolicy, metadata: {name: p},
         spec: {targetKind: Node, taints: [{key: outage, effect: NoExecute}],
                addOnConditions: [{conditionType: Ready, operator: In, statusValues: ['True']}]}}
        ---
        {apiVersion: v1, kind: Pod, metadata: {name: web, namespace: shop, uid: u1}, spec: {nodeName: a}}
        """;
    assertThat(script(Fixtures.node("a", "") + policy))
        .containsSubsequence(
            "kubectl taint node 'a' 'outage:NoExecute' --overwrite || exit\n",
            "\"deleteOptions\":{\"preconditions\":{\"uid\":\"u1\"}}",
            "| kubectl create --raw '/api/v1/namespaces/shop/pods/web/eviction' -f -\n");
  }

  @Test
  void patchesABindingOnlyIfItsClustersAreStillAsRead() {
    String fleet =
        """
        {apiVersion: cluster.karmada.io/v1alpha1, kind: Cluster, metadata: {name: east},
         status: {conditions: [{type: Ready, status: 'True'}]}}
        ---
        {apiVersion: taintwise/v1alpha1, kind: TaintPolicy, metadata: {name: p},
         spec: {targetKind: Cluster, evictAfter: 0s, taints: [{key: outage, effect: NoSchedule}],
                addOnConditions: [{conditionType: Ready, operator: In, statusValues: ['True']}]}}
        ---
        {apiVersion: work.karmada.io/v1alpha2, kind: ResourceBinding, metadata: {name: web, namespace: shop},
         spec: {clusters: [{name: east, replicas: 2}]}}
        """;
    assertThat(script(fleet))
        .containsSubsequence(
            "kubectl patch clusters.cluster.karmada.io 'east' --type=json",
            "kubectl patch resourcebindings.work.karmada.io 'web' -n 'shop' --type=json",
            "{\"op\":\"test\",\"path\":\"/spec/clusters/0/name\",\"value\":\"east\"}",
            "\"fromCluster\":\"east\"");
  }
}
