name: excludedTaints names a taint by key or key=value
given:
  - apiVersion: descheduler/v1alpha2
    kind: DeschedulerPolicy
    profiles:
      - name: taints
        plugins: {deschedule: {enabled: [RemovePodsViolatingNodeTaints]}}
        pluginConfig:
          - {name: RemovePodsViolatingNodeTaints, args: {excludedTaints: [k=v]}}
  - {apiVersion: v1, kind: Node, metadata: {name: a}, spec: {taints: [{key: k, value: "v", effect: NoSchedule}]}}
  - {apiVersion: v1, kind: Node, metadata: {name: b}}
  - apiVersion: v1
    kind: Pod
    metadata: {name: p, ownerReferences: [{kind: ReplicaSet, name: web, uid: web}], labels: {app: web}}
    spec: {nodeName: a}
steps:
  - expect:
      kept: [{workload: Pod/default/p, rule: keep-for-excluded-taint}]
      evicted: []
  - apply:
      - apiVersion: descheduler/v1alpha2
        kind: DeschedulerPolicy
        profiles:
          - name: taints
            plugins: {deschedule: {enabled: [RemovePodsViolatingNodeTaints]}}
            pluginConfig:
              - {name: RemovePodsViolatingNodeTaints, args: {excludedTaints: [k=w]}}
    expect:
      kept: []
      evicted: [Pod/default/p]
---
name: includedTaints leaves out every other taint
given:
  - apiVersion: descheduler/v1alpha2
    kind: DeschedulerPolicy
    profiles:
      - name: taints
        plugins: {deschedule: {enabled: [RemovePodsViolatingNodeTaints]}}
        pluginConfig:
          - {name: RemovePodsViolatingNodeTaints, args: {includedTaints: [j]}}
  - {apiVersion: v1, kind: Node, metadata: {name: a}, spec: {taints: [{key: k, value: "v", effect: NoSchedule}]}}
  - {apiVersion: v1, kind: Node, metadata: {name: b}}
  - apiVersion: v1
    kind: Pod
    metadata: {name: p, ownerReferences: [{kind: ReplicaSet, name: web, uid: web}], labels: {app: web}}
    spec: {nodeName: a}
steps:
  - expect:
      kept: [{workload: Pod/default/p, rule: keep-for-taint-not-included}]
      evicted: []
  - apply:
      - apiVersion: descheduler/v1alpha2
        kind: DeschedulerPolicy
        profiles:
          - name: taints
            plugins: {deschedule: {enabled: [RemovePodsViolatingNodeTaints]}}
            pluginConfig:
              - {name: RemovePodsViolatingNodeTaints, args: {includedTaints: [k]}}
    expect:
      kept: []
      evicted: [Pod/default/p]
---
name: an excluded namespace is spared
given:
  - apiVersion: descheduler/v1alpha2
    kind: DeschedulerPolicy
    profiles:
      - name: taints
        plugins: {deschedule: {enabled: [RemovePodsViolatingNodeTaints]}}
        pluginConfig:
          - {name: RemovePodsViolatingNodeTaints, args: {namespaces: {exclude: [default]}}}
  - {apiVersion: v1, kind: Node, metadata: {name: a}, spec: {taints: [{key: k, value: "v", effect: NoSchedule}]}}
  - {apiVersion: v1, kind: Node, metadata: {name: b}}
  - apiVersion: v1
    kind: Pod
    metadata: {name: p, ownerReferences: [{kind: ReplicaSet, name: web, uid: web}], labels: {app: web}}
    spec: {nodeName: a}
steps:
  - expect:
      kept: [{workload: Pod/default/p, rule: keep-pod-in-excluded-namespace}]
      evicted: []
  - apply:
      - apiVersion: descheduler/v1alpha2
        kind: DeschedulerPolicy
        profiles:
          - name: taints
            plugins: {deschedule: {enabled: [RemovePodsViolatingNodeTaints]}}
            pluginConfig:
              - {name: RemovePodsViolatingNodeTaints, args: {namespaces: {exclude: [shop]}}}
    expect:
      kept: []
      evicted: [Pod/default/p]
---
name: a namespace that is not included is spared
given:
  - apiVersion: descheduler/v1alpha2
    kind: DeschedulerPolicy
    profiles:
      - name: taints
        plugins: {deschedule: {enabled: [RemovePodsViolatingNodeTaints]}}
        pluginConfig:
          - {name: RemovePodsViolatingNodeTaints, args: {namespaces: {include: [shop]}}}
  - {apiVersion: v1, kind: Node, metadata: {name: a}, spec: {taints: [{key: k, value: "v", effect: NoSchedule}]}}
  - {apiVersion: v1, kind: Node, metadata: {name: b}}
  - apiVersion: v1
    kind: Pod
    metadata: {name: p, ownerReferences: [{kind: ReplicaSet, name: web, uid: web}], labels: {app: web}}
    spec: {nodeName: a}
steps:
  - expect:
      kept: [{workload: Pod/default/p, rule: keep-pod-outside-included-namespaces}]
      evicted: []
  - apply:
      - apiVersion: descheduler/v1alpha2
        kind: DeschedulerPolicy
        profiles:
          - name: taints
            plugins: {deschedule: {enabled: [RemovePodsViolatingNodeTaints]}}
            pluginConfig:
              - {name: RemovePodsViolatingNodeTaints, args: {namespaces: {include: [default]}}}
    expect:
      kept: []
      evicted: [Pod/default/p]
---
name: the plugin's selector spares other pods
given:
  - apiVersion: descheduler/v1alpha2
    kind: DeschedulerPolicy
    profiles:
      - name: taints
        plugins: {deschedule: {enabled: [RemovePodsViolatingNodeTaints]}}
        pluginConfig:
          - {name: RemovePodsViolatingNodeTaints, args: {labelSelector: {matchLabels: {app: db}}}}
  - {apiVersion: v1, kind: Node, metadata: {name: a}, spec: {taints: [{key: k, value: "v", effect: NoSchedule}]}}
  - {apiVersion: v1, kind: Node, metadata: {name: b}}
  - apiVersion: v1
    kind: Pod
    metadata: {name: p, ownerReferences: [{kind: ReplicaSet, name: web, uid: web}], labels: {app: web}}
    spec: {nodeName: a}
steps:
  - expect:
      kept: [{workload: Pod/default/p, rule: keep-pod-outside-plugin-selector}]
      evicted: []
  - apply:
      - apiVersion: descheduler/v1alpha2
        kind: DeschedulerPolicy
        profiles:
          - name: taints
            plugins: {deschedule: {enabled: [RemovePodsViolatingNodeTaints]}}
            pluginConfig:
              - {name: RemovePodsViolatingNodeTaints, args: {labelSelector: {matchLabels: {app: web}}}}
    expect:
      kept: []
      evicted: [Pod/default/p]
---
name: the namespace selector spares other teams' pods
given:
  - apiVersion: descheduler/v1alpha2
    kind: DeschedulerPolicy
    profiles:
      - name: taints
        plugins: {deschedule: {enabled: [RemovePodsViolatingNodeTaints]}}
        pluginConfig:
          - {name: RemovePodsViolatingNodeTaints}
          - {name: DefaultEvictor, args: {namespaceLabelSelector: {matchLabels: {team: b}}}}
  - {apiVersion: v1, kind: Node, metadata: {name: a}, spec: {taints: [{key: k, value: "v", effect: NoSchedule}]}}
  - {apiVersion: v1, kind: Node, metadata: {name: b}}
  - apiVersion: v1
    kind: Pod
    metadata: {name: p, ownerReferences: [{kind: ReplicaSet, name: web, uid: web}], labels: {app: web}}
    spec: {nodeName: a}
  - {apiVersion: v1, kind: Namespace, metadata: {name: default, labels: {team: a}}}
steps:
  - expect:
      kept: [{workload: Pod/default/p, rule: keep-pod-outside-namespace-selector}]
      evicted: []
  - apply:
      - apiVersion: descheduler/v1alpha2
        kind: DeschedulerPolicy
        profiles:
          - name: taints
            plugins: {deschedule: {enabled: [RemovePodsViolatingNodeTaints]}}
            pluginConfig:
              - {name: RemovePodsViolatingNodeTaints}
              - {name: DefaultEvictor, args: {namespaceLabelSelector: {matchLabels: {team: a}}}}
    expect:
      kept: []
      evicted: [Pod/default/p]
---
name: includedTaints can name a taint by key and value
given:
  - apiVersion: descheduler/v1alpha2
    kind: DeschedulerPolicy
    profiles:
      - name: taints
        plugins: {deschedule: {enabled: [RemovePodsViolatingNodeTaints]}}
        pluginConfig:
          - {name: RemovePodsViolatingNodeTaints, args: {includedTaints: [k=v]}}
  - apiVersion: v1
    kind: NodeList
    items:
      - {metadata: {name: a}, spec: {taints: [{key: k, value: v, effect: NoSchedule}]}}
      - {metadata: {name: b}, spec: {taints: [{key: k, value: w, effect: NoSchedule}]}}
  - apiVersion: v1
    kind: PodList
    items:
      - metadata: {name: p, ownerReferences: &web [{kind: ReplicaSet, name: web, uid: web, controller: true}]}
        spec: {nodeName: a}
      - {metadata: {name: q, ownerReferences: *web}, spec: {nodeName: b}}
steps:
  - expect:
      evicted: [Pod/default/p]
      kept: [{workload: Pod/default/q, rule: keep-for-taint-not-included}]
---
name: the namespace selector looks at the pod's own Namespace, and a missing one fails it
given:
  - apiVersion: descheduler/v1alpha2
    kind: DeschedulerPolicy
    profiles:
      - name: taints
        plugins: {deschedule: {enabled: [RemovePodsViolatingNodeTaints]}}
        pluginConfig:
          - {name: RemovePodsViolatingNodeTaints}
          - {name: DefaultEvictor, args: {namespaceLabelSelector: {matchLabels: {team: a}}}}
  - apiVersion: v1
    kind: NodeList
    items:
      - {metadata: {name: a}, spec: {taints: [{key: k, effect: NoSchedule}]}}
      - {metadata: {name: b}}
  - apiVersion: v1
    kind: NamespaceList
    items:
      - {metadata: {name: ours, labels: {team: a}}}
      - {metadata: {name: theirs, labels: {team: b}}}
  - apiVersion: v1
    kind: PodList
    items:
      - metadata: {name: p, namespace: ours, ownerReferences: &web [{kind: ReplicaSet, name: web, uid: web, controller: true}]}
        spec: {nodeName: a}
      - {metadata: {name: p, namespace: theirs, ownerReferences: *web}, spec: {nodeName: a}}
      - {metadata: {name: p, namespace: missing, ownerReferences: *web}, spec: {nodeName: a}}
steps:
  - expect:
      evicted: [Pod/ours/p]
      kept: [Pod/theirs/p, Pod/missing/p]
