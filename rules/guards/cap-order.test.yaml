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
