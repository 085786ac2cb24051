name: a Pending pod is told what keeps it so
given:
  - {apiVersion: v1, kind: Node, metadata: {name: a}, status: {allocatable: {cpu: 1, memory: "8Gi", pods: 110}}}
  - {apiVersion: v1, kind: Pod, metadata: {name: big}, spec: {containers: [{resources: {requests: {cpu: 2}}}]}}
  - {apiVersion: v1, kind: Pod, metadata: {name: small}, spec: {containers: [{resources: {requests: {cpu: 1}}}]}}
steps:
  - expect:
      remarks:
        Pod/default/big: ["it stays Pending: 0/1 nodes", "asks 2, and 1 is free"]
        Pod/default/small: ["1/1 nodes are available"]
---
name: a binding is told of its eviction, and why it does not move back
given:
  - apiVersion: cluster.karmada.io/v1alpha1
    kind: Cluster
    metadata: {name: a}
    status: {conditions: [{type: Ready, status: "True"}]}
  - apiVersion: cluster.karmada.io/v1alpha1
    kind: Cluster
    metadata: {name: b}
    status: {conditions: [{type: Ready, status: "True"}]}
  - apiVersion: cluster.karmada.io/v1alpha1
    kind: Cluster
    metadata: {name: c}
    status: {conditions: [{type: Ready, status: "True"}]}
  - apiVersion: work.karmada.io/v1alpha2
    kind: ResourceBinding
    metadata: {name: web}
    spec:
      replicas: 2
      clusters: [{name: b, replicas: 2}]
      gracefulEvictionTasks: [{fromCluster: a}]
      placement:
        clusterAffinities:
          - {affinityName: first, clusterNames: [a]}
          - {affinityName: second, clusterNames: [b]}
          - {affinityName: third, clusterNames: [c]}
        replicaScheduling:
          replicaSchedulingType: Divided
          replicaDivisionPreference: Weighted
          weightPreference: {dynamicWeight: AvailableReplicas}
    status: {schedulerObservingAffinityName: second}
steps:
  - expect:
      remarks:
        ResourceBinding/default/web:
          - eviction from Cluster/a is under way
          - back to the affinity group first
          - WorkloadRebalancer
---
name: a mirror pod, and a taint that nothing removes, are named
given:
  - {apiVersion: v1, kind: Node, metadata: {name: a}, spec: {taints: [{key: k, effect: NoSchedule}]}}
  - apiVersion: v1
    kind: Pod
    metadata: {name: etcd, annotations: {kubernetes.io/config.mirror: x}}
    spec: {nodeName: a}
steps:
  - {expect: {remarks: {Pod/default/etcd: [mirror pod, "nothing will remove k:NoSchedule"]}}}
  - apply:
      - apiVersion: taintwise/v1alpha1
        kind: TaintPolicy
        metadata: {name: g}
        spec:
          targetKind: Node
          removeOnConditions: [{conditionType: Well, operator: In, statusValues: ["True"]}]
          taints: [{key: k, effect: NoSchedule}]
    expect: {remarks: {Node/a: []}}
---
name: a template is told when an admission plugin would let it in
given:
  - {apiVersion: v1, kind: Node, metadata: {name: a}, spec: {taints: [{key: example.com/gpu, effect: NoSchedule}]}}
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: trainer}
    spec: {template: {spec: {containers: [{resources: {limits: {example.com/gpu: 1}}}]}}}
steps:
  - {expect: {remarks: {Deployment/default/trainer: [ExtendedResourceToleration is off]}}}
