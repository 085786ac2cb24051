name: a 300s toleration ends 300s after the taint is added
given:
  - {apiVersion: v1, kind: Node, metadata: {name: a}}
  - apiVersion: cluster.karmada.io/v1alpha1
    kind: Cluster
    metadata: {name: c}
    status: {conditions: [{type: Ready, status: "True"}]}
  - apiVersion: v1
    kind: Pod
    metadata: {name: p}
    spec: {nodeName: a, tolerations: [{key: k, operator: Exists, effect: NoExecute, tolerationSeconds: 300}]}
  - apiVersion: work.karmada.io/v1alpha2
    kind: ResourceBinding
    metadata: {name: w, annotations: {policy.karmada.io/applied-placement: '{"clusterTolerations":[{"key":"k","operator":"Exists","tolerationSeconds":300}]}'}}
    spec: {clusters: [{name: c}], placement: {}}
steps:
  - at: 1m
    taint: {Node/a: "k:NoExecute", Cluster/c: "k:NoExecute"}
  - at: 5m59s
    expect:
      evicted: []
  - at: 6m
    expect:
      evicted:
        - {workload: Pod/default/p, rule: evict-pod-when-toleration-ends}
        - {workload: ResourceBinding/default/w, rule: evict-when-toleration-ends}
---
name: a toleration's time runs from the taint that it matches, but Karmada runs a picked wildcard from the oldest
given:
  - {apiVersion: v1, kind: Node, metadata: {name: a}, spec: {taints: [{key: old, effect: NoExecute}]}}
  - &cluster
    apiVersion: cluster.karmada.io/v1alpha1
    kind: Cluster
    metadata: {name: c}
    spec: {taints: [{key: old, effect: NoExecute}]}
    status: {conditions: [{type: Ready, status: "True"}]}
  - {<<: *cluster, metadata: {name: only-old}}
  - apiVersion: v1
    kind: Pod
    metadata: {name: p}
    spec:
      nodeName: a
      tolerations: [{key: old, operator: Exists}, {operator: Exists, effect: NoExecute, tolerationSeconds: 300}]
  - &binding
    apiVersion: work.karmada.io/v1alpha2
    kind: ResourceBinding
    metadata:
      name: wildcard
      annotations:
        policy.karmada.io/applied-placement: >-
          {"clusterTolerations": [{"key": "old", "operator": "Exists"}, {"operator": "Exists", "tolerationSeconds": 300}]}
    spec: {clusters: [{name: c}, {name: only-old}], placement: {}}
  - <<: *binding
    metadata:
      name: by-key
      annotations:
        policy.karmada.io/applied-placement: >-
          {"clusterTolerations": [{"key": "old", "operator": "Exists"}, {"key": "young", "tolerationSeconds": 300}]}
steps:
  - expect:
      coming: []
  - at: 1m
    taint: {Node/a: "young:NoExecute", Cluster/c: "young:NoExecute"}
    expect:
      coming:
        - {workload: Pod/default/p, at: 6m}
        - {workload: ResourceBinding/default/by-key, target: Cluster/c, at: 6m}
        - {workload: ResourceBinding/default/wildcard, target: Cluster/c, at: 5m}
