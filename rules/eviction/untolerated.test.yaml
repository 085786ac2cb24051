name: an untolerated NoExecute taint evicts at once, and NoSchedule does not
given:
  - {apiVersion: v1, kind: Node, metadata: {name: a}, spec: {taints: [{key: k, effect: NoSchedule}]}}
  - apiVersion: cluster.karmada.io/v1alpha1
    kind: Cluster
    metadata: {name: c}
    spec: {taints: [{key: k, effect: NoSchedule}]}
    status: {conditions: [{type: Ready, status: "True"}]}
  - {apiVersion: v1, kind: Pod, metadata: {name: p}, spec: {nodeName: a}}
  - apiVersion: work.karmada.io/v1alpha2
    kind: ResourceBinding
    metadata: {name: w, annotations: {policy.karmada.io/applied-placement: '{}'}}
    spec: {clusters: [{name: c}], placement: {}}
  - apiVersion: work.karmada.io/v1alpha2
    kind: ResourceBinding
    metadata: {name: now, annotations: {policy.karmada.io/applied-placement: '{}'}}
    spec: {clusters: [{name: c}], placement: {}, failover: {cluster: {purgeMode: Directly}}}
steps:
  - expect:
      evicted: []
  - at: 1m
    taint: {Node/a: "k:NoExecute", Cluster/c: "k:NoExecute"}
    expect:
      evicted:
        - {workload: Pod/default/p, at: 1m, by: kubernetes}
        - {workload: ResourceBinding/default/w, purgeMode: Gracefully}
        - {workload: ResourceBinding/default/now, purgeMode: Directly}
---
name: a workload must itself tolerate every NoExecute taint to stay
given:
  - apiVersion: v1
    kind: Node
    metadata: {name: a}
    spec: &tainted {taints: [{key: j, effect: NoExecute}, {key: k, effect: NoExecute}]}
  - apiVersion: cluster.karmada.io/v1alpha1
    kind: Cluster
    metadata: {name: c}
    spec: *tainted
    status: {conditions: [{type: Ready, status: "True"}]}
  - {apiVersion: v1, kind: Pod, metadata: {name: one}, spec: {nodeName: a, tolerations: [{key: j}]}}
  - {apiVersion: v1, kind: Pod, metadata: {name: both}, spec: {nodeName: a, tolerations: [{key: j}, {key: k}]}}
  - &binding
    apiVersion: work.karmada.io/v1alpha2
    kind: ResourceBinding
    metadata: {name: one, annotations: {policy.karmada.io/applied-placement: '{"clusterTolerations":[{"key":"j"}]}'}}
    spec: {clusters: [{name: c}], placement: {}}
  - <<: *binding
    metadata: {name: both, annotations: {policy.karmada.io/applied-placement: '{"clusterTolerations":[{"key":"j"},{"key":"k"}]}'}}
steps:
  - expect:
      evicted:
        - {workload: Pod/default/one, taint: "k:NoExecute"}
        - {workload: ResourceBinding/default/one, taint: "k:NoExecute"}
