name: a cluster that is not ready has no NoExecute taint until a policy adds one
given:
  - apiVersion: cluster.karmada.io/v1alpha1
    kind: Cluster
    metadata: {name: c}
    status: {conditions: [{type: Ready, status: "True"}]}
steps:
  - expect:
      why:
        Cluster/c: [has no taint]
  - condition: {Cluster/c: Ready=False}
    expect:
      why:
        Cluster/c: [no policy adds one]
  - apply:
      - apiVersion: policy.karmada.io/v1alpha1
        kind: ClusterTaintPolicy
        metadata: {name: p}
        spec:
          addOnConditions: [{conditionType: Ready, operator: In, statusValues: ["False"]}]
          taints: [{key: k, effect: NoExecute}]
    expect:
      why:
        Cluster/c: []
---
name: a fight over a taint names both policies and the winner
given:
  - apiVersion: cluster.karmada.io/v1alpha1
    kind: Cluster
    metadata: {name: c}
    spec: {taints: [{key: j, effect: NoSchedule}]}
    status: {conditions: [{type: Ready, status: "True"}]}
  - apiVersion: policy.karmada.io/v1alpha1
    kind: ClusterTaintPolicy
    metadata: {name: adder}
    spec:
      addOnConditions: [{conditionType: Ready, operator: In, statusValues: ["True"]}]
      taints: [{key: k, effect: NoSchedule}]
steps:
  - expect:
      why:
        Cluster/c: []
  - apply:
      - apiVersion: policy.karmada.io/v1alpha1
        kind: ClusterTaintPolicy
        metadata: {name: remover}
        spec:
          removeOnConditions: [{conditionType: Ready, operator: In, statusValues: ["True"]}]
          taints: [{key: k, effect: NoSchedule}]
    expect:
      why:
        Cluster/c: ["ClusterTaintPolicy/adder adds k:NoSchedule on Cluster/c, and ClusterTaintPolicy/remover removes it; ClusterTaintPolicy/remover acts last"]
