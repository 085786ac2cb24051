name: a running pod that does not tolerate a NoSchedule taint is evicted
given:
  - apiVersion: descheduler/v1alpha2
    kind: DeschedulerPolicy
    profiles:
      - name: taints
        plugins: {deschedule: {enabled: [RemovePodsViolatingNodeTaints]}}
        pluginConfig:
          - {name: RemovePodsViolatingNodeTaints}
  - {apiVersion: v1, kind: Node, metadata: {name: a}, spec: {taints: [{key: k, effect: NoSchedule}]}}
  - {apiVersion: v1, kind: Node, metadata: {name: b}, spec: {taints: [{key: k, effect: PreferNoSchedule}]}}
  - apiVersion: v1
    kind: Pod
    metadata: {name: p, ownerReferences: [{kind: ReplicaSet, name: web, uid: web}]}
    spec: {nodeName: a}
  - apiVersion: v1
    kind: Pod
    metadata: {name: tolerant, ownerReferences: [{kind: ReplicaSet, name: web, uid: web}]}
    spec: {nodeName: a, tolerations: [{key: k, operator: Exists}]}
  - apiVersion: v1
    kind: Pod
    metadata: {name: done, ownerReferences: [{kind: ReplicaSet, name: web, uid: web}]}
    spec: {nodeName: a}
    status: {phase: Succeeded}
  - apiVersion: v1
    kind: Pod
    metadata: {name: preferred, ownerReferences: [{kind: ReplicaSet, name: web, uid: web}]}
    spec: {nodeName: b}
steps:
  - expect:
      evicted: [{workload: Pod/default/p, by: descheduler}]
      warnings: []
  - apply:
      - apiVersion: descheduler/v1alpha2
        kind: DeschedulerPolicy
        profiles:
          - name: taints
            plugins: {deschedule: {enabled: [RemovePodsViolatingNodeTaints]}}
            pluginConfig:
              - {name: RemovePodsViolatingNodeTaints, args: {includePreferNoSchedule: true}}
    expect:
      evicted: [Pod/default/p, Pod/default/preferred]
---
name: the descheduler is idle until it has two ready nodes
given:
  - apiVersion: descheduler/v1alpha2
    kind: DeschedulerPolicy
    profiles:
      - name: taints
        plugins: {deschedule: {enabled: [RemovePodsViolatingNodeTaints]}}
        pluginConfig:
          - {name: RemovePodsViolatingNodeTaints}
  - {apiVersion: v1, kind: Node, metadata: {name: a}, spec: {taints: [{key: k, value: "v", effect: NoSchedule}]}}
  - apiVersion: v1
    kind: Pod
    metadata: {name: p, ownerReferences: [{kind: ReplicaSet, name: web, uid: web}]}
    spec: {nodeName: a}
steps:
  - expect:
      evicted: []
      warnings: [two ready nodes]
  - apply:
      - {apiVersion: v1, kind: Node, metadata: {name: b}}
    expect:
      evicted: [Pod/default/p]
      warnings: []
