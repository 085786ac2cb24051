name: mirror, static, terminating and bare pods stay, unless they are marked evictable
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
    metadata: {name: mirror, ownerReferences: [{kind: ReplicaSet, name: web, uid: web}], annotations: {kubernetes.io/config.mirror: x}}
    spec: {nodeName: a}
  - apiVersion: v1
    kind: Pod
    metadata: {name: static, ownerReferences: [{kind: ReplicaSet, name: web, uid: web}], annotations: {kubernetes.io/config.source: file}}
    spec: {nodeName: a}
  - apiVersion: v1
    kind: Pod
    metadata: {name: from-api, ownerReferences: [{kind: ReplicaSet, name: web, uid: web}], annotations: {kubernetes.io/config.source: api}}
    spec: {nodeName: a}
  - apiVersion: v1
    kind: Pod
    metadata: {name: leaving, ownerReferences: [{kind: ReplicaSet, name: web, uid: web}], deletionTimestamp: "2026-01-01T00:00:00Z"}
    spec: {nodeName: a}
  - {apiVersion: v1, kind: Pod, metadata: {name: bare}, spec: {nodeName: a}}
  - apiVersion: v1
    kind: Pod
    metadata: {name: marked, annotations: {descheduler.alpha.kubernetes.io/evict: ""}}
    spec: {nodeName: a}
steps:
  - expect:
      evicted: [Pod/default/from-api, Pod/default/marked]
      kept:
        - {workload: Pod/default/mirror, rule: keep-mirror-pod}
        - {workload: Pod/default/static, rule: keep-static-pod}
        - {workload: Pod/default/leaving, rule: keep-terminating-pod}
        - {workload: Pod/default/bare, rule: keep-bare-pod}
---
name: prefer-no-eviction protects only when it is Mandatory
given:
  - apiVersion: descheduler/v1alpha2
    kind: DeschedulerPolicy
    profiles:
      - name: taints
        plugins: {deschedule: {enabled: [RemovePodsViolatingNodeTaints]}}
        pluginConfig:
          - {name: RemovePodsViolatingNodeTaints}
          - {name: DefaultEvictor, args: {noEvictionPolicy: Mandatory}}
  - {apiVersion: v1, kind: Node, metadata: {name: a}, spec: {taints: [{key: k, value: "v", effect: NoSchedule}]}}
  - {apiVersion: v1, kind: Node, metadata: {name: b}}
  - apiVersion: v1
    kind: Pod
    metadata: {name: p, ownerReferences: [{kind: ReplicaSet, name: web, uid: web}], annotations: {descheduler.alpha.kubernetes.io/prefer-no-eviction: ""}}
    spec: {nodeName: a}
steps:
  - expect:
      kept: [{workload: Pod/default/p, rule: keep-pod-preferring-no-eviction}]
      evicted: []
  - apply:
      - apiVersion: descheduler/v1alpha2
        kind: DeschedulerPolicy
        profiles:
          - name: taints
            plugins: {deschedule: {enabled: [RemovePodsViolatingNodeTaints]}}
            pluginConfig:
              - {name: RemovePodsViolatingNodeTaints}
              - {name: DefaultEvictor, args: {noEvictionPolicy: Preferred}}
    expect:
      kept: []
      evicted: [Pod/default/p]
---
name: the evictor's selector spares other pods
given:
  - apiVersion: descheduler/v1alpha2
    kind: DeschedulerPolicy
    profiles:
      - name: taints
        plugins: {deschedule: {enabled: [RemovePodsViolatingNodeTaints]}}
        pluginConfig:
          - {name: RemovePodsViolatingNodeTaints}
          - {name: DefaultEvictor, args: {labelSelector: {matchLabels: {app: db}}}}
  - {apiVersion: v1, kind: Node, metadata: {name: a}, spec: {taints: [{key: k, value: "v", effect: NoSchedule}]}}
  - {apiVersion: v1, kind: Node, metadata: {name: b}}
  - apiVersion: v1
    kind: Pod
    metadata: {name: p, ownerReferences: [{kind: ReplicaSet, name: web, uid: web}], labels: {app: web}}
    spec: {nodeName: a}
steps:
  - expect:
      kept: [{workload: Pod/default/p, rule: keep-pod-outside-evictor-selector}]
      evicted: []
  - apply:
      - apiVersion: descheduler/v1alpha2
        kind: DeschedulerPolicy
        profiles:
          - name: taints
            plugins: {deschedule: {enabled: [RemovePodsViolatingNodeTaints]}}
            pluginConfig:
              - {name: RemovePodsViolatingNodeTaints}
              - {name: DefaultEvictor, args: {labelSelector: {matchLabels: {app: web}}}}
    expect:
      kept: []
      evicted: [Pod/default/p]
---
name: minReplicas counts the pods of one owner
given:
  - apiVersion: descheduler/v1alpha2
    kind: DeschedulerPolicy
    profiles:
      - name: taints
        plugins: {deschedule: {enabled: [RemovePodsViolatingNodeTaints]}}
        pluginConfig:
          - {name: RemovePodsViolatingNodeTaints}
          - {name: DefaultEvictor, args: {minReplicas: 3}}
  - {apiVersion: v1, kind: Node, metadata: {name: a}, spec: {taints: [{key: k, value: "v", effect: NoSchedule}]}}
  - {apiVersion: v1, kind: Node, metadata: {name: b}}
  - apiVersion: v1
    kind: Pod
    metadata: {name: p, ownerReferences: [{kind: ReplicaSet, name: web, uid: web}], labels: {app: web}}
    spec: {nodeName: a}
  - apiVersion: v1
    kind: Pod
    metadata: {name: sibling, ownerReferences: [{kind: ReplicaSet, name: web, uid: web}]}
    spec: {nodeName: b}
steps:
  - expect:
      kept: [{workload: Pod/default/p, rule: keep-pod-of-few-replicas}]
      evicted: []
  - apply:
      - apiVersion: descheduler/v1alpha2
        kind: DeschedulerPolicy
        profiles:
          - name: taints
            plugins: {deschedule: {enabled: [RemovePodsViolatingNodeTaints]}}
            pluginConfig:
              - {name: RemovePodsViolatingNodeTaints}
              - {name: DefaultEvictor, args: {minReplicas: 2}}
    expect:
      kept: []
      evicted: [Pod/default/p]
---
name: minPodAge keeps a pod until it is that old
given:
  - apiVersion: descheduler/v1alpha2
    kind: DeschedulerPolicy
    profiles:
      - name: taints
        plugins: {deschedule: {enabled: [RemovePodsViolatingNodeTaints]}}
        pluginConfig:
          - {name: RemovePodsViolatingNodeTaints}
          - {name: DefaultEvictor, args: {minPodAge: 5m}}
  - {apiVersion: v1, kind: Node, metadata: {name: a}, spec: {taints: [{key: k, value: "v", effect: NoSchedule}]}}
  - {apiVersion: v1, kind: Node, metadata: {name: b}}
  - apiVersion: v1
    kind: Pod
    metadata: {name: p, ownerReferences: [{kind: ReplicaSet, name: web, uid: web}]}
    spec: {nodeName: a}
    status: {startTime: "2026-01-01T00:00:00Z"}
  - apiVersion: v1
    kind: Pod
    metadata: {name: waiting, ownerReferences: [{kind: ReplicaSet, name: web, uid: web}]}
    spec: {nodeName: a}
steps:
  - at: 4m59s
    expect:
      kept: [{workload: Pod/default/p, until: 5m}, {workload: Pod/default/waiting, rule: keep-pod-not-started}]
  - at: 5m
    expect:
      evicted: [Pod/default/p]
---
name: noEvictionPolicy Mandatory protects only the pods that ask for it
given:
  - apiVersion: descheduler/v1alpha2
    kind: DeschedulerPolicy
    profiles:
      - name: taints
        plugins: {deschedule: {enabled: [RemovePodsViolatingNodeTaints]}}
        pluginConfig:
          - {name: RemovePodsViolatingNodeTaints}
          - {name: DefaultEvictor, args: {noEvictionPolicy: Mandatory}}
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
      - metadata: {name: asks, annotations: {descheduler.alpha.kubernetes.io/prefer-no-eviction: ""}, ownerReferences: *web}
        spec: {nodeName: a}
steps:
  - expect:
      evicted: [Pod/default/p]
      kept: [Pod/default/asks]
---
name: minReplicas counts the pods that name the owner in any place, and does not protect a pod with two owners
given:
  - apiVersion: descheduler/v1alpha2
    kind: DeschedulerPolicy
    profiles:
      - name: taints
        plugins: {deschedule: {enabled: [RemovePodsViolatingNodeTaints]}}
        pluginConfig:
          - {name: RemovePodsViolatingNodeTaints}
          - {name: DefaultEvictor, args: {minReplicas: 2}}
  - apiVersion: v1
    kind: NodeList
    items:
      - {metadata: {name: a}, spec: {taints: [{key: k, effect: NoSchedule}]}}
      - {metadata: {name: b}}
  - apiVersion: v1
    kind: PodList
    items:
      - {metadata: {name: alone, ownerReferences: [{kind: ReplicaSet, name: db, uid: db}]}, spec: {nodeName: a}}
      - {metadata: {name: paired, ownerReferences: [{kind: ReplicaSet, name: web, uid: web}]}, spec: {nodeName: a}}
      - metadata: {name: shared, ownerReferences: [{kind: ReplicaSet, name: batch, uid: batch}, {kind: ReplicaSet, name: web, uid: web}]}
        spec: {nodeName: a}
steps:
  - expect:
      evicted: [Pod/default/paired, Pod/default/shared]
      kept: [{workload: Pod/default/alone, reason: "its owner has 1 pod(s)"}]
---
name: a pod that names its owner twice is one replica
given:
  - apiVersion: descheduler/v1alpha2
    kind: DeschedulerPolicy
    profiles:
      - name: taints
        plugins: {deschedule: {enabled: [RemovePodsViolatingNodeTaints]}}
        pluginConfig:
          - {name: RemovePodsViolatingNodeTaints}
          - {name: DefaultEvictor, args: {minReplicas: 3}}
  - apiVersion: v1
    kind: NodeList
    items:
      - {metadata: {name: a}, spec: {taints: [{key: k, effect: NoSchedule}]}}
      - {metadata: {name: b}}
  - apiVersion: v1
    kind: PodList
    items:
      - {metadata: {name: p, ownerReferences: [{kind: ReplicaSet, name: web, uid: web}]}, spec: {nodeName: a}}
      - metadata: {name: twice, ownerReferences: [{kind: ReplicaSet, name: web, uid: web}, {kind: ReplicaSet, name: web, uid: web}]}
        spec: {nodeName: b}
steps:
  - expect:
      evicted: []
      kept: [{workload: Pod/default/p, reason: "its owner has 2 pod(s)"}]
---
name: without minPodAge a pod that has just started is evicted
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
      - {metadata: {name: b}}
  - apiVersion: v1
    kind: PodList
    items:
      - metadata: {name: p, ownerReferences: &web [{kind: ReplicaSet, name: web, uid: web, controller: true}]}
        spec: {nodeName: a}
        status: {startTime: "2026-01-01T00:00:00Z"}
steps:
  - expect:
      evicted: [Pod/default/p]
      kept: []
      warnings: []
