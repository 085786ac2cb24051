name: a pinned pod stays on a tainted node, and its neighbour leaves
given:
  - ../policies/descheduler.yaml
  - {apiVersion: v1, kind: Node, metadata: {name: a, labels: {taintwise/managed: "true"}}}
  - {apiVersion: v1, kind: Node, metadata: {name: b, labels: {taintwise/managed: "true"}}}
  - apiVersion: v1
    kind: Pod
    metadata:
      name: pinned
      labels: {example.com/pinned: "true"}
      ownerReferences: [{kind: ReplicaSet, name: web}]
    spec: {nodeName: a}
  - apiVersion: v1
    kind: Pod
    metadata:
      name: plain
      ownerReferences: [{kind: ReplicaSet, name: web}]
    spec: {nodeName: a}
steps:
  - at: 1m
    taint: {Node/a: "example.com/maintenance:NoSchedule"}
    expect:
      evicted: [Pod/default/plain]
      kept: [{workload: Pod/default/pinned, rule: keep-pinned-pods}]
