name: the eviction that has been due for longest gets the place, whatever its name
start: 2026-01-01T01:00:00Z
given:
  - {apiVersion: taintwise/v1alpha1, kind: EvictionGuard, metadata: {name: g}, spec: {maxEvictions: 1}}
  - apiVersion: v1
    kind: Node
    metadata: {name: a}
    spec: {taints: [{key: k, effect: NoExecute, timeAdded: "2026-01-01T00:00:00Z"}]}
  - apiVersion: v1
    kind: Pod
    metadata: {name: a-later}
    spec: {nodeName: a, tolerations: [{operator: Exists, effect: NoExecute, tolerationSeconds: 120}]}
  - apiVersion: v1
    kind: Pod
    metadata: {name: z-earlier}
    spec: {nodeName: a, tolerations: [{operator: Exists, effect: NoExecute, tolerationSeconds: 60}]}
steps:
  - expect: {evicted: [Pod/default/z-earlier], held: [Pod/default/a-later]}
---
name: LowestPriority lets the pod with the lowest priority go first, and the default order ignores priority
given:
  - apiVersion: taintwise/v1alpha1
    kind: EvictionGuardList
    items:
      - {metadata: {name: ranked}, spec: {namespaces: [ranked], maxEvictions: 1, order: LowestPriority}}
      - {metadata: {name: plain}, spec: {namespaces: [plain], maxEvictions: 1}}
  - {apiVersion: v1, kind: Node, metadata: {name: a}, spec: {taints: [{key: k, effect: NoExecute}]}}
  - apiVersion: v1
    kind: PodList
    items:
      - {metadata: {name: high, namespace: ranked}, spec: {nodeName: a, priority: 100}}
      - {metadata: {name: low, namespace: ranked}, spec: {nodeName: a, priority: 10}}
      - {metadata: {name: high, namespace: plain}, spec: {nodeName: a, priority: 100}}
      - {metadata: {name: low, namespace: plain}, spec: {nodeName: a, priority: 10}}
      - {metadata: {name: none, namespace: plain}, spec: {nodeName: a}}
steps:
  - expect:
      evicted: [Pod/ranked/low, Pod/plain/high]
      held: [Pod/ranked/high, Pod/plain/low, Pod/plain/none]
      warnings: []
---
name: a pod with no priority ranks by its PriorityClass, or else as 0
given:
  - {apiVersion: taintwise/v1alpha1, kind: EvictionGuard, metadata: {name: g}, spec: {maxEvictions: 1, per: 10m, order: LowestPriority}}
  - {apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: gold}, value: 100}
  - {apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: spot}, value: -10}
  - {apiVersion: v1, kind: Node, metadata: {name: a}, spec: {taints: [{key: k, effect: NoExecute}]}}
  - apiVersion: v1
    kind: PodList
    items:
      - {metadata: {name: admitted}, spec: {nodeName: a, priorityClassName: spot, priority: 50}}
      - {metadata: {name: gold}, spec: {nodeName: a, priorityClassName: gold}}
      - {metadata: {name: none}, spec: {nodeName: a}}
      - {metadata: {name: spot}, spec: {nodeName: a, priorityClassName: spot}}
steps:
  - expect: {evicted: [Pod/default/spot], warnings: []}
  - {at: 1m, delete: [Pod/default/spot]}
  - {at: 10m, expect: {evicted: [Pod/default/none]}}
  - {at: 11m, delete: [Pod/default/none]}
  - {at: 20m, expect: {evicted: [Pod/default/admitted], held: [Pod/default/gold]}}
---
name: HighestOrdinal takes a StatefulSet's pods from the highest number down, before any other pod
given:
  - apiVersion: taintwise/v1alpha1
    kind: EvictionGuardList
    items:
      - {metadata: {name: ranked}, spec: {namespaces: [ranked], maxEvictions: 2, order: HighestOrdinal}}
      - {metadata: {name: plain}, spec: {namespaces: [plain], maxEvictions: 1}}
  - {apiVersion: v1, kind: Node, metadata: {name: a}, spec: {taints: [{key: k, effect: NoExecute}]}}
  - apiVersion: v1
    kind: PodList
    items:
      - metadata: {name: db-1, namespace: ranked, ownerReferences: &db [{kind: StatefulSet, name: db, controller: true}]}
        spec: {nodeName: a}
      - {metadata: {name: db-2, namespace: ranked, ownerReferences: *db}, spec: {nodeName: a}}
      - {metadata: {name: db-10, namespace: ranked, ownerReferences: *db}, spec: {nodeName: a}}
      - {metadata: {name: app-99, namespace: ranked}, spec: {nodeName: a}}
      - {metadata: {name: db-1, namespace: plain, ownerReferences: *db}, spec: {nodeName: a}}
      - {metadata: {name: db-2, namespace: plain, ownerReferences: *db}, spec: {nodeName: a}}
steps:
  - expect:
      evicted: [Pod/ranked/db-10, Pod/ranked/db-2, Pod/plain/db-1]
      held: [Pod/ranked/db-1, Pod/ranked/app-99, Pod/plain/db-2]
      warnings: []
---
name: order Deadline goes by the deadline, whatever the priority
start: 2026-01-01T01:00:00Z
given:
  - {apiVersion: taintwise/v1alpha1, kind: EvictionGuard, metadata: {name: g}, spec: {maxEvictions: 1, order: Deadline}}
  - apiVersion: v1
    kind: Node
    metadata: {name: a}
    spec: {taints: [{key: k, effect: NoExecute, timeAdded: "2026-01-01T00:00:00Z"}]}
  - apiVersion: v1
    kind: PodList
    items:
      - metadata: {name: later}
        spec: {nodeName: a, priority: 1, tolerations: [{operator: Exists, effect: NoExecute, tolerationSeconds: 120}]}
      - metadata: {name: sooner}
        spec: {nodeName: a, priority: 9, tolerations: [{operator: Exists, effect: NoExecute, tolerationSeconds: 60}]}
steps:
  - expect: {evicted: [Pod/default/sooner], held: [Pod/default/later]}
