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
---
name: evictions that are decided together share the room, and the higher priority gets it
given:
  - {apiVersion: taintwise/v1alpha1, kind: EvictionGuard, metadata: {name: g}, spec: {requireDestination: true}}
  - apiVersion: v1
    kind: Node
    metadata: {name: a}
    spec: {taints: [{key: k, effect: NoExecute}]}
    status: {allocatable: {cpu: 4, memory: "8Gi", pods: 110}}
  - {apiVersion: v1, kind: Node, metadata: {name: b}, status: {allocatable: {cpu: 1, memory: "8Gi", pods: 110}}}
  - apiVersion: v1
    kind: Pod
    metadata: {name: low, ownerReferences: [{kind: ReplicaSet, name: web}]}
    spec: {nodeName: a, containers: [{resources: {requests: {cpu: 1}}}]}
  - apiVersion: v1
    kind: Pod
    metadata: {name: urgent, ownerReferences: [{kind: ReplicaSet, name: web}]}
    spec: {nodeName: a, priority: 5, containers: [{resources: {requests: {cpu: 1}}}]}
steps:
  - {expect: {held: [Pod/default/low], evicted: [Pod/default/urgent]}}
  - apply:
      - {apiVersion: v1, kind: Node, metadata: {name: b}, status: {allocatable: {cpu: 2, memory: "8Gi", pods: 110}}}
    expect: {evicted: [Pod/default/low, Pod/default/urgent]}
---
name: so do bindings
given:
  - {apiVersion: taintwise/v1alpha1, kind: EvictionGuard, metadata: {name: g}, spec: {requireDestination: true}}
  - apiVersion: cluster.karmada.io/v1alpha1
    kind: Cluster
    metadata: {name: a}
    spec: {taints: [{key: k, effect: NoExecute}]}
    status: {conditions: [{type: Ready, status: "True"}]}
  - apiVersion: cluster.karmada.io/v1alpha1
    kind: Cluster
    metadata: {name: b}
    status: {conditions: [{type: Ready, status: "True"}], resourceSummary: {allocatable: {pods: 3}}}
  - apiVersion: work.karmada.io/v1alpha2
    kind: ResourceBinding
    metadata: {name: one, annotations: {policy.karmada.io/applied-placement: "{}"}}
    spec:
      replicas: 2
      clusters: [{name: a, replicas: 2}]
      placement:
        replicaScheduling:
          replicaSchedulingType: Divided
          replicaDivisionPreference: Weighted
          weightPreference: {dynamicWeight: AvailableReplicas}
  - apiVersion: work.karmada.io/v1alpha2
    kind: ResourceBinding
    metadata: {name: two, annotations: {policy.karmada.io/applied-placement: "{}"}}
    spec:
      replicas: 2
      clusters: [{name: a, replicas: 2}]
      placement:
        replicaScheduling:
          replicaSchedulingType: Divided
          replicaDivisionPreference: Weighted
          weightPreference: {dynamicWeight: AvailableReplicas}
steps:
  - {expect: {evicted: [ResourceBinding/default/one], held: [ResourceBinding/default/two]}}
