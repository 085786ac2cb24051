name: a policy taints only the clusters that it selects
given:
  - apiVersion: policy.karmada.io/v1alpha1
    kind: ClusterTaintPolicy
    metadata: {name: p}
    spec:
      targetClusters: {exclude: [spared]}
      addOnConditions: [{conditionType: Bad, operator: In, statusValues: ["True"]}]
      removeOnConditions: [{conditionType: Bad, operator: In, statusValues: ["False"]}]
      taints: [{key: k, effect: NoSchedule}]
  - apiVersion: cluster.karmada.io/v1alpha1
    kind: Cluster
    metadata: {name: c}
    status: {conditions: [{type: Ready, status: "True"}, {type: Bad, status: "True"}]}
  - apiVersion: cluster.karmada.io/v1alpha1
    kind: Cluster
    metadata: {name: spared}
    status: {conditions: [{type: Ready, status: "True"}, {type: Bad, status: "True"}]}
steps:
  - expect:
      added: [{target: Cluster/c, policy: ClusterTaintPolicy/p, by: karmada}]
      warnings: []
  - condition: {Cluster/c: Bad=Unknown}
    expect:
      added: [Cluster/c]
  - condition: {Cluster/c: Bad=False}
    expect:
      added: []
---
name: a policy with no cluster gets a warning
given:
  - apiVersion: policy.karmada.io/v1alpha1
    kind: ClusterTaintPolicy
    metadata: {name: p}
    spec:
      addOnConditions: [{conditionType: Ready, operator: In, statusValues: ["True"]}]
      taints: [{key: k, effect: NoSchedule}]
  - {apiVersion: v1, kind: Node, metadata: {name: a}}
steps:
  - expect:
      warnings: [the input has no Cluster]
