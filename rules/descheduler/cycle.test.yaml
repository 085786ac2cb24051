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
---
name: only a node's own Ready condition takes it out of the cycle
given:
  - apiVersion: descheduler/v1alpha2
    kind: DeschedulerPolicy
    profiles:
      - name: taints
        plugins: {deschedule: {enabled: [RemovePodsViolatingNodeTaints]}}
        pluginConfig:
          - {name: RemovePodsViolatingNodeTaints}
  - apiVersion: v1
    kind: NodeList
    items:
      - metadata: {name: a}
        spec: {taints: [{key: k, effect: NoSchedule}]}
        status: {conditions: [{type: Ready, status: "True"}, {type: DiskPressure, status: "False"}]}
      - {metadata: {name: b}}
      - metadata: {name: down}
        spec: {taints: [{key: k, effect: NoSchedule}]}
        status: {conditions: [{type: Ready, status: "False"}]}
  - apiVersion: v1
    kind: PodList
    items:
      - metadata: {name: p, ownerReferences: &web [{kind: ReplicaSet, name: web, uid: web, controller: true}]}
        spec: {nodeName: a}
      - metadata: {name: stuck, ownerReferences: *web}
        spec: {nodeName: down, tolerations: [{operator: Exists, effect: NoExecute}]}
steps:
  - expect:
      evicted: [Pod/default/p]
---
name: one node is enough when the input is only part of a fleet
options: {partial: true}
given:
  - apiVersion: descheduler/v1alpha2
    kind: DeschedulerPolicy
    profiles:
      - name: taints
        plugins: {deschedule: {enabled: [RemovePodsViolatingNodeTaints]}}
        pluginConfig:
          - {name: RemovePodsViolatingNodeTaints}
  - apiVersion: v1
    kind: NodeList
    items:
      - {metadata: {name: a}, spec: {taints: [{key: k, effect: NoSchedule}]}}
  - apiVersion: v1
    kind: PodList
    items:
      - metadata: {name: p, ownerReferences: &web [{kind: ReplicaSet, name: web, uid: web, controller: true}]}
        spec: {nodeName: a}
steps:
  - expect:
      evicted: [Pod/default/p]
      warnings: []
---
name: a policy that enables the plugin nowhere looks at no node, and does not ask for a second one
given:
  - apiVersion: descheduler/v1alpha2
    kind: DeschedulerPolicy
    profiles:
      - name: taints
        pluginConfig:
          - {name: RemovePodsViolatingNodeTaints}
  - apiVersion: v1
    kind: NodeList
    items:
      - {metadata: {name: a}, spec: {taints: [{key: k, effect: NoSchedule}]}}
  - apiVersion: v1
    kind: PodList
    items:
      - metadata: {name: p, ownerReferences: &web [{kind: ReplicaSet, name: web, uid: web, controller: true}]}
        spec: {nodeName: a}
steps:
  - expect:
      evicted: []
      warnings: [not under deschedule.enabled]
      facts: {ReadyNode: []}
---
name: a profile that configures the plugin without enabling it evicts nothing
given:
  - apiVersion: descheduler/v1alpha2
    kind: DeschedulerPolicy
    profiles:
      - name: taints
        plugins: {deschedule: {enabled: [RemovePodsViolatingNodeTaints]}}
        pluginConfig:
          - {name: RemovePodsViolatingNodeTaints, args: {excludedTaints: [k]}}
      - name: unused
        pluginConfig:
          - {name: RemovePodsViolatingNodeTaints}
  - apiVersion: v1
    kind: NodeList
    items:
      - {metadata: {name: a}, spec: {taints: [{key: k, effect: NoSchedule}]}}
      - {metadata: {name: b}}
  - apiVersion: v1
    kind: PodList
    items:
      - metadata: {name: p, ownerReferences: &web [{kind: ReplicaSet, name: web, uid: web, controller: true}]}
        spec: {nodeName: a}
steps:
  - expect:
      evicted: []
      kept: [Pod/default/p]
---
name: only the nodes that match nodeSelector are counted and visited
given:
  - apiVersion: descheduler/v1alpha2
    kind: DeschedulerPolicy
    nodeSelector: pool=gpu
    profiles:
      - name: taints
        plugins: {deschedule: {enabled: [RemovePodsViolatingNodeTaints]}}
        pluginConfig:
          - {name: RemovePodsViolatingNodeTaints}
  - apiVersion: v1
    kind: NodeList
    items:
      - {metadata: {name: other}, spec: {taints: [{key: k, effect: NoSchedule}]}}
      - {metadata: {name: spare}}
  - apiVersion: v1
    kind: PodList
    items:
      - metadata: {name: elsewhere, ownerReferences: &web [{kind: ReplicaSet, name: web, uid: web, controller: true}]}
        spec: {nodeName: other}
steps:
  - expect:
      evicted: []
      warnings: []
  - apply:
      - {apiVersion: v1, kind: Node, metadata: {name: a, labels: {pool: gpu}}, spec: {taints: [{key: k, effect: NoSchedule}]}}
      - {apiVersion: v1, kind: Pod, metadata: {name: p, ownerReferences: *web}, spec: {nodeName: a}}
    expect: {evicted: [], warnings: ["needs two ready nodes to act, and has 1"]}
  - apply: [{apiVersion: v1, kind: Node, metadata: {name: b, labels: {pool: gpu}}}]
    expect: {evicted: [Pod/default/p], warnings: []}
---
name: a pod must tolerate every taint of its node to stay
given:
  - apiVersion: descheduler/v1alpha2
    kind: DeschedulerPolicy
    profiles:
      - name: taints
        plugins: {deschedule: {enabled: [RemovePodsViolatingNodeTaints]}}
        pluginConfig:
          - {name: RemovePodsViolatingNodeTaints}
  - apiVersion: v1
    kind: NodeList
    items:
      - {metadata: {name: a}, spec: {taints: [{key: k, effect: NoSchedule}, {key: l, effect: NoSchedule}]}}
      - {metadata: {name: b}}
  - apiVersion: v1
    kind: PodList
    items:
      - metadata: {name: half, ownerReferences: &web [{kind: ReplicaSet, name: web, uid: web, controller: true}]}
        spec: {nodeName: a, tolerations: [{key: k, operator: Exists}]}
      - metadata: {name: both, ownerReferences: *web}
        spec: {nodeName: a, tolerations: [{key: k, operator: Exists}, {key: l, operator: Exists}]}
steps:
  - expect:
      evicted: [{workload: Pod/default/half, taint: "l:NoSchedule"}]
