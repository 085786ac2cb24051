name: one node of each zone retires at a time, oldest first
start: 2026-03-01T00:00:00Z
given:
  - apiVersion: v1
    kind: Node
    metadata: {name: a0, creationTimestamp: "2026-01-20T00:00:00Z", labels: {topology.kubernetes.io/zone: a}}
  - apiVersion: v1
    kind: Node
    metadata: {name: a1, creationTimestamp: "2026-01-01T00:00:00Z", labels: {topology.kubernetes.io/zone: a}}
  - apiVersion: v1
    kind: Node
    metadata: {name: a2, creationTimestamp: "2026-01-01T00:00:00Z", labels: {topology.kubernetes.io/zone: a}}
  - apiVersion: v1
    kind: Node
    metadata: {name: b1, creationTimestamp: "2026-01-01T00:00:00Z", labels: {topology.kubernetes.io/zone: b}}
  - apiVersion: v1
    kind: Node
    metadata: {name: c1, creationTimestamp: "2026-02-01T00:00:00Z", labels: {topology.kubernetes.io/zone: c}}
  - {apiVersion: v1, kind: Node, metadata: {name: undated}}
steps:
  - expect: {added: [Node/a1, Node/b1]}
  - at: 1h
    delete: [Node/a1]
    expect: {added: [Node/a2, Node/b1]}
  - at: 48h
    expect: {added: [Node/a2, Node/b1, Node/c1]}
  - at: 49h
    apply:
      - apiVersion: v1
        kind: Node
        metadata: {name: c0, creationTimestamp: "2025-12-01T00:00:00Z", labels: {topology.kubernetes.io/zone: c}}
    expect: {added: [Node/a2, Node/b1, Node/c0]}
