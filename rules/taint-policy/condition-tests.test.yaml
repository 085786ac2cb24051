name: every test must pass, and a missing condition fails even NotIn
given:
  - apiVersion: policy.karmada.io/v1alpha1
    kind: ClusterTaintPolicy
    metadata: {name: p}
    spec:
      addOnConditions: [{conditionType: Ready, operator: In, statusValues: ["True"]}, {conditionType: Network, operator: NotIn, statusValues: ["True"]}]
      removeOnConditions: [{conditionType: Network, operator: In, statusValues: ["True"]}]
      taints: [{key: k, effect: NoSchedule}]
  - apiVersion: cluster.karmada.io/v1alpha1
    kind: Cluster
    metadata: {name: c}
    status: {conditions: [{type: Ready, status: "True"}]}
steps:
  - expect:
      added: []
  - condition: {Cluster/c: Network=Unknown}
    expect:
      added: [Cluster/c]
  - condition: {Cluster/c: Network=True}
    expect:
      added: []
---
name: NotIn fails on a listed status, whatever the other conditions say
given:
  - apiVersion: policy.karmada.io/v1alpha1
    kind: ClusterTaintPolicy
    metadata: {name: p}
    spec:
      addOnConditions: [{conditionType: Network, operator: NotIn, statusValues: ["True"]}]
      taints: [{key: k, effect: NoSchedule}]
  - apiVersion: cluster.karmada.io/v1alpha1
    kind: ClusterList
    items:
      - metadata: {name: up}
        status: {conditions: [{type: Ready, status: "True"},
          {type: Network, status: "True"},
          {type: Bad, status: "False"}]}
      - metadata: {name: down}
        status: {conditions: [{type: Ready, status: "True"}, {type: Network, status: "False"}]}
steps:
  - expect:
      added: [Cluster/down]
