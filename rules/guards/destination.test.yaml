name: a binding that is pinned to the failed cluster is held, and one that may go elsewhere is evicted
given:
  - {apiVersion: taintwise/v1alpha1, kind: EvictionGuard, metadata: {name: g}, spec: {requireDestination: true}}
  - apiVersion: cluster.karmada.io/v1alpha1
    kind: Cluster
    metadata: {name: east}
    spec: {taints: [{key: k, effect: NoExecute}]}
    status: {conditions: [{type: Ready, status: "True"}]}
  - apiVersion: cluster.karmada.io/v1alpha1
    kind: Cluster
    metadata: {name: west}
    status: {conditions: [{type: Ready, status: "True"}]}
  - apiVersion: work.karmada.io/v1alpha2
    kind: ResourceBinding
    metadata: {name: pinned, annotations: {policy.karmada.io/applied-placement: '{}'}}
    spec: {clusters: [{name: east}], placement: {clusterAffinity: {clusterNames: [east]}}}
  - apiVersion: work.karmada.io/v1alpha2
    kind: ResourceBinding
    metadata: {name: free, annotations: {policy.karmada.io/applied-placement: '{}'}}
    spec: {clusters: [{name: east}], placement: {}}
steps:
  - expect:
      held: [ResourceBinding/default/pinned]
      evicted: [ResourceBinding/default/free]
---
name: a pod needs a node that its selector allows
given:
  - {apiVersion: taintwise/v1alpha1, kind: EvictionGuard, metadata: {name: g}, spec: {requireDestination: true}}
  - {apiVersion: v1, kind: Node, metadata: {name: a}, spec: {taints: [{key: k, effect: NoExecute}]}}
  - {apiVersion: v1, kind: Node, metadata: {name: b}}
  - {apiVersion: v1, kind: Pod, metadata: {name: p}, spec: {nodeName: a, nodeSelector: {pool: gpu}}}
steps:
  - expect:
      held: [Pod/default/p]
  - apply:
      - {apiVersion: v1, kind: Node, metadata: {name: b, labels: {pool: gpu}}}
    expect:
      evicted: [Pod/default/p]
