name: the threshold is the default, a value, or that of a class
given:
  - apiVersion: descheduler/v1alpha2
    kind: DeschedulerPolicy
    profiles:
      - name: taints
        plugins: {deschedule: {enabled: [RemovePodsViolatingNodeTaints]}}
        pluginConfig:
          - {name: RemovePodsViolatingNodeTaints}
  - {apiVersion: v1, kind: Node, metadata: {name: a}, spec: {taints: [{key: k, value: "v", effect: NoSchedule}]}}
  - {apiVersion: v1, kind: Node, metadata: {name: b}}
  - apiVersion: v1
    kind: Pod
    metadata: {name: p, ownerReferences: [{kind: ReplicaSet, name: web, uid: web}]}
    spec: {nodeName: a, priority: 100}
steps:
  - expect:
      evicted: [Pod/default/p]
  - apply:
      - apiVersion: descheduler/v1alpha2
        kind: DeschedulerPolicy
        profiles:
          - name: taints
            plugins: {deschedule: {enabled: [RemovePodsViolatingNodeTaints]}}
            pluginConfig:
              - {name: RemovePodsViolatingNodeTaints}
              - {name: DefaultEvictor, args: {priorityThreshold: {value: 100}}}
    expect:
      evicted: []
      kept: [Pod/default/p]
  - apply:
      - apiVersion: descheduler/v1alpha2
        kind: DeschedulerPolicy
        profiles:
          - name: taints
            plugins: {deschedule: {enabled: [RemovePodsViolatingNodeTaints]}}
            pluginConfig:
              - {name: RemovePodsViolatingNodeTaints}
              - {name: DefaultEvictor, args: {priorityThreshold: {name: high}}}
    expect:
      evicted: []
      kept: []
      warnings: [PriorityClass/high]
  - apply:
      - {apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: high}, value: 101}
    expect:
      evicted: [Pod/default/p]
      warnings: []
---
name: a value takes the place of the default threshold, and a pod with no priority never reaches it
given:
  - apiVersion: descheduler/v1alpha2
    kind: DeschedulerPolicy
    profiles:
      - name: taints
        plugins: {deschedule: {enabled: [RemovePodsViolatingNodeTaints]}}
        pluginConfig:
          - {name: RemovePodsViolatingNodeTaints}
          - {name: DefaultEvictor, args: {priorityThreshold: {value: 0}}}
  - apiVersion: v1
    kind: NodeList
    items:
      - {metadata: {name: a}, spec: {taints: [{key: k, effect: NoSchedule}]}}
      - {metadata: {name: b}}
  - apiVersion: v1
    kind: PodList
    items:
      - metadata: {name: zero, ownerReferences: &web [{kind: ReplicaSet, name: web, uid: web, controller: true}]}
        spec: {nodeName: a, priority: 0}
      - {metadata: {name: unset, ownerReferences: *web}, spec: {nodeName: a}}
steps:
  - expect:
      evicted: [Pod/default/unset]
      kept: [Pod/default/zero]
      facts: {Threshold: [{priority: 0}]}
---
name: only the class that is named sets the threshold
given:
  - apiVersion: descheduler/v1alpha2
    kind: DeschedulerPolicy
    profiles:
      - name: taints
        plugins: {deschedule: {enabled: [RemovePodsViolatingNodeTaints]}}
        pluginConfig:
          - {name: RemovePodsViolatingNodeTaints}
          - {name: DefaultEvictor, args: {priorityThreshold: {name: high}}}
  - {apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: high}, value: 1000}
  - {apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: low}, value: 10}
  - apiVersion: v1
    kind: NodeList
    items:
      - {metadata: {name: a}, spec: {taints: [{key: k, effect: NoSchedule}]}}
      - {metadata: {name: b}}
  - apiVersion: v1
    kind: PodList
    items:
      - metadata: {name: p, ownerReferences: &web [{kind: ReplicaSet, name: web, uid: web, controller: true}]}
        spec: {nodeName: a, priority: 999}
      - {metadata: {name: q, ownerReferences: *web}, spec: {nodeName: a, priority: 1000}}
steps:
  - expect:
      evicted: [Pod/default/p]
      kept: [Pod/default/q]
---
name: a class above 2000000000 in one profile stops every profile
given:
  - apiVersion: descheduler/v1alpha2
    kind: DeschedulerPolicy
    profiles:
      - name: taints
        plugins: {deschedule: {enabled: [RemovePodsViolatingNodeTaints]}}
        pluginConfig:
          - {name: RemovePodsViolatingNodeTaints}
      - name: faulty
        plugins: {deschedule: {enabled: [RemovePodsViolatingNodeTaints]}}
        pluginConfig:
          - {name: RemovePodsViolatingNodeTaints}
          - {name: DefaultEvictor, args: {priorityThreshold: {name: system-node-critical}}}
  - {apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: system-node-critical}, value: 2000001000}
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
      warnings: [PriorityClass/system-node-critical is missing or above 2000000000]
---
name: with the default threshold disabled, the descheduler runs and no priority protects
given:
  - {apiVersion: taintwise/v1alpha1, kind: Settings, spec: {disabledRules: [use-default-priority-threshold]}}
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
      - {metadata: {name: b}}
  - apiVersion: v1
    kind: PodList
    items:
      - metadata: {name: p, ownerReferences: &web [{kind: ReplicaSet, name: web, uid: web, controller: true}]}
        spec: {nodeName: a, priority: 2000000000}
steps:
  - expect:
      evicted: [Pod/default/p]
      warnings: []
