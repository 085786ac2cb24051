name: with Karmada's eviction off, bindings stay and pods still leave
given:
  - {apiVersion: taintwise/v1alpha1, kind: Settings, spec: {karmadaNoExecuteEviction: false}}
  - {apiVersion: v1, kind: Node, metadata: {name: a}, spec: {taints: [{key: k, effect: NoExecute}]}}
  - apiVersion: cluster.karmada.io/v1alpha1
    kind: Cluster
    metadata: {name: c}
    spec: {taints: [{key: k, effect: NoExecute}]}
    status: {conditions: [{type: Ready, status: "True"}]}
  - {apiVersion: v1, kind: Pod, metadata: {name: p}, spec: {nodeName: a}}
  - apiVersion: work.karmada.io/v1alpha2
    kind: ResourceBinding
    metadata: {name: w, annotations: {policy.karmada.io/applied-placement: '{}'}}
    spec: {clusters: [{name: c}], placement: {}}
steps:
  - expect:
      evicted: [Pod/default/p]
      kept: [{workload: ResourceBinding/default/w, advisory: false}]
---
name: with Karmada's eviction off, a binding stays when its toleration ends
given:
  - {apiVersion: taintwise/v1alpha1, kind: Settings, spec: {karmadaNoExecuteEviction: false}}
  - apiVersion: cluster.karmada.io/v1alpha1
    kind: Cluster
    metadata: {name: c}
    spec: {taints: [{key: k, effect: NoExecute}]}
    status: {conditions: [{type: Ready, status: "True"}]}
  - apiVersion: work.karmada.io/v1alpha2
    kind: ResourceBinding
    metadata:
      name: w
      annotations: {policy.karmada.io/applied-placement: '{"clusterTolerations":[{"operator":"Exists","tolerationSeconds":60}]}'}
    spec: {clusters: [{name: c}], placement: {}}
steps:
  - at: 2m
    expect:
      evicted: []
      kept: [ResourceBinding/default/w]
