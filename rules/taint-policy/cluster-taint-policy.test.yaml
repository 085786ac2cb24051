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
---
name: a cluster must match the labels, the fields and the zones of targetClusters
given:
  - apiVersion: policy.karmada.io/v1alpha1
    kind: ClusterTaintPolicy
    metadata: {name: p}
    spec:
      addOnConditions: [{conditionType: Ready, operator: In, statusValues: ["True"]}]
      taints: [{key: k, effect: NoSchedule}]
      targetClusters:
        labelSelector: {matchLabels: {tier: edge}}
        fieldSelector:
          matchExpressions: [{key: region, operator: In, values: [eu]}, {key: zone, operator: In, values: [eu-1]}]
  - apiVersion: cluster.karmada.io/v1alpha1
    kind: ClusterList
    items:
      - metadata: {name: c, labels: {tier: edge}}
        spec: {region: eu, zones: [eu-1, eu-2]}
        status: {conditions: [{type: Ready, status: "True"}]}
      - metadata: {name: other-tier}
        spec: {region: eu, zones: [eu-1]}
        status: {conditions: [{type: Ready, status: "True"}]}
      - metadata: {name: other-region, labels: {tier: edge}}
        spec: {region: us, zones: [eu-1]}
        status: {conditions: [{type: Ready, status: "True"}]}
      - metadata: {name: other-zone, labels: {tier: edge}}
        spec: {region: eu, zones: [eu-2]}
        status: {conditions: [{type: Ready, status: "True"}]}
steps:
  - expect:
      added: [Cluster/c]
---
name: with its rules disabled a ClusterTaintPolicy does nothing, while a TaintPolicy still acts
given:
  - {apiVersion: taintwise/v1alpha1, kind: Settings, spec: {disabledRules: [add-taints-when-policy-matches, remove-taints-when-policy-matches]}}
  - apiVersion: policy.karmada.io/v1alpha1
    kind: ClusterTaintPolicy
    metadata: {name: karmada}
    spec:
      addOnConditions: [{conditionType: Bad, operator: In, statusValues: ["True"]}]
      removeOnConditions: [{conditionType: Bad, operator: In, statusValues: ["False"]}]
      taints: [{key: k, effect: NoSchedule}]
  - apiVersion: taintwise/v1alpha1
    kind: TaintPolicy
    metadata: {name: own}
    spec:
      targetKind: Cluster
      addOnConditions: [{conditionType: Bad, operator: In, statusValues: ["True"]}]
      removeOnConditions: [{conditionType: Bad, operator: In, statusValues: ["False"]}]
      taints: [{key: l, effect: NoSchedule}]
  - apiVersion: cluster.karmada.io/v1alpha1
    kind: ClusterList
    items:
      - {metadata: {name: bad}, status: {conditions: [{type: Ready, status: "True"}, {type: Bad, status: "True"}]}}
      - metadata: {name: good}
        spec: {taints: [{key: k, effect: NoSchedule}, {key: l, effect: NoSchedule}]}
        status: {conditions: [{type: Ready, status: "True"}, {type: Bad, status: "False"}]}
steps:
  - expect:
      taints: {Cluster/bad: ["l:NoSchedule"], Cluster/good: ["k:NoSchedule"]}
