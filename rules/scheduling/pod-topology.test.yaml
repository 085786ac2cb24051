name: a drained zone still counts, unless the constraint honours taints
given:
  - apiVersion: v1
    kind: Node
    metadata: {name: a, labels: {zone: east}}
    spec: {taints: [{key: k, effect: NoSchedule}]}
  - {apiVersion: v1, kind: Node, metadata: {name: b, labels: {zone: west}}}
  - {apiVersion: v1, kind: Pod, metadata: {name: old, labels: {app: web}}, spec: {nodeName: b}}
  - apiVersion: v1
    kind: Pod
    metadata: {name: strict, labels: {app: web}}
    spec:
      topologySpreadConstraints:
        - {maxSkew: 1, topologyKey: zone, labelSelector: {matchLabels: {app: web}}, whenUnsatisfiable: DoNotSchedule}
  - apiVersion: v1
    kind: Pod
    metadata: {name: easy, labels: {app: web}}
    spec:
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: zone
          labelSelector: {matchLabels: {app: web}}
          whenUnsatisfiable: DoNotSchedule
          nodeTaintsPolicy: Honor
steps:
  - {expect: {where: {Pod/default/strict: {feasible: []}, Pod/default/easy: {feasible: [Node/b]}}}}
---
name: affinity draws, and anti-affinity repels from both sides
given:
  - {apiVersion: v1, kind: Node, metadata: {name: a, labels: {zone: east}}}
  - {apiVersion: v1, kind: Node, metadata: {name: b, labels: {zone: west}}}
  - apiVersion: v1
    kind: Pod
    metadata: {name: db, labels: {app: db}}
    spec:
      nodeName: a
      affinity:
        podAntiAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
            - {topologyKey: zone, labelSelector: {matchLabels: {app: batch}}}
  - apiVersion: v1
    kind: Pod
    metadata: {name: near}
    spec:
      affinity:
        podAffinity:
          requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: zone, labelSelector: {matchLabels: {app: db}}}]
  - apiVersion: v1
    kind: Pod
    metadata: {name: far}
    spec:
      affinity:
        podAntiAffinity:
          requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: zone, labelSelector: {matchLabels: {app: db}}}]
  - {apiVersion: v1, kind: Pod, metadata: {name: batch, labels: {app: batch}}}
steps:
  - expect:
      where:
        Pod/default/near: {refused: {Node/b: refuse-node-far-from-pods}}
        Pod/default/far: {refused: {Node/a: refuse-node-near-pods}}
        Pod/default/batch: {refused: {Node/a: refuse-node-whose-pods-object}}
---
name: nodeFit minds anti-affinity on the node itself, and not in its zone
given:
  - apiVersion: descheduler/v1alpha2
    kind: DeschedulerPolicy
    profiles:
      - name: p
        pluginConfig: [{name: DefaultEvictor, args: {nodeFit: true}}, {name: RemovePodsViolatingNodeTaints}]
        plugins: {deschedule: {enabled: [RemovePodsViolatingNodeTaints]}}
  - apiVersion: v1
    kind: Node
    metadata: {name: a, labels: {zone: east}}
    spec: {taints: [{key: k, effect: NoSchedule}]}
    status: {allocatable: {cpu: 4, memory: "8Gi", pods: 110}}
  - apiVersion: v1
    kind: Node
    metadata: {name: b, labels: {zone: east}}
    status: {allocatable: {cpu: 4, memory: "8Gi", pods: 110}}
  - {apiVersion: v1, kind: Pod, metadata: {name: db, labels: {app: db}}, spec: {nodeName: b}}
  - apiVersion: v1
    kind: Pod
    metadata: {name: web, ownerReferences: [{kind: ReplicaSet, name: web}]}
    spec:
      nodeName: a
      affinity:
        podAntiAffinity:
          requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: zone, labelSelector: {matchLabels: {app: db}}}]
steps:
  - {expect: {kept: [Pod/default/web]}}
  - apply:
      - apiVersion: v1
        kind: Node
        metadata: {name: c, labels: {zone: east}}
        status: {allocatable: {cpu: 4, memory: "8Gi", pods: 110}}
    expect: {evicted: [Pod/default/web]}
---
name: nodeFit ignores spread, pod affinity and the anti-affinity of others
given:
  - apiVersion: descheduler/v1alpha2
    kind: DeschedulerPolicy
    profiles:
      - name: p
        pluginConfig: [{name: DefaultEvictor, args: {nodeFit: true}}, {name: RemovePodsViolatingNodeTaints}]
        plugins: {deschedule: {enabled: [RemovePodsViolatingNodeTaints]}}
  - apiVersion: v1
    kind: Node
    metadata: {name: a, labels: {zone: east}}
    spec: {taints: [{key: k, effect: NoSchedule}]}
    status: {allocatable: {cpu: 4, memory: "8Gi", pods: 110}}
  - apiVersion: v1
    kind: Node
    metadata: {name: b, labels: {zone: west}}
    status: {allocatable: {cpu: 4, memory: "8Gi", pods: 110}}
  - apiVersion: v1
    kind: Pod
    metadata: {name: db, labels: {app: db}}
    spec:
      nodeName: b
      affinity:
        podAntiAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
            - {topologyKey: zone, labelSelector: {matchLabels: {app: batch}}}
  - apiVersion: v1
    kind: Pod
    metadata: {name: batch, labels: {app: batch}, ownerReferences: [{kind: ReplicaSet, name: batch}]}
    spec: {nodeName: a}
  - apiVersion: v1
    kind: Pod
    metadata: {name: near, ownerReferences: [{kind: ReplicaSet, name: near}]}
    spec:
      nodeName: a
      affinity:
        podAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
            - {topologyKey: zone, labelSelector: {matchLabels: {app: batch}}}
  - apiVersion: v1
    kind: Pod
    metadata: {name: even, labels: {app: db}, ownerReferences: [{kind: ReplicaSet, name: even}]}
    spec:
      nodeName: a
      topologySpreadConstraints:
        - {maxSkew: 1, topologyKey: rack, labelSelector: {matchLabels: {app: db}}, whenUnsatisfiable: DoNotSchedule}
steps:
  - expect:
      evicted: [Pod/default/batch, Pod/default/near, Pod/default/even]
      where: {Pod/default/batch: {feasible: []}, Pod/default/near: {feasible: []}, Pod/default/even: {feasible: []}}
---
name: ScheduleAnyway refuses no node, nor does anti-affinity to the pods of another namespace
given:
  - {apiVersion: v1, kind: Node, metadata: {name: a, labels: {zone: east}}}
  - {apiVersion: v1, kind: Node, metadata: {name: b, labels: {zone: west}}}
  - {apiVersion: v1, kind: Pod, metadata: {name: old, labels: {app: web}}, spec: {nodeName: a}}
  - apiVersion: v1
    kind: Pod
    metadata: {name: even, labels: {app: web}}
    spec:
      topologySpreadConstraints:
        - {maxSkew: 1, topologyKey: zone, labelSelector: {matchLabels: {app: web}}, whenUnsatisfiable: ScheduleAnyway}
  - apiVersion: v1
    kind: Pod
    metadata: {name: far}
    spec:
      affinity:
        podAntiAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
            - topologyKey: zone
              labelSelector: {matchLabels: {app: web}}
              namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: shop}}
steps:
  - {expect: {where: {Pod/default/even: {feasible: [Node/a, Node/b]}, Pod/default/far: {feasible: [Node/a, Node/b]}}}}
