name: of two replicas on a tainted node, one stays until the other is Ready elsewhere
given:
  - {apiVersion: v1, kind: Node, metadata: {name: a}}
  - {apiVersion: v1, kind: Node, metadata: {name: b}}
  - apiVersion: v1
    kind: Pod
    metadata: {name: web-1, ownerReferences: [{kind: ReplicaSet, name: web}]}
    spec: {nodeName: a}
    status: {conditions: [{type: Ready, status: "True"}]}
  - apiVersion: v1
    kind: Pod
    metadata: {name: web-2, ownerReferences: [{kind: ReplicaSet, name: web}]}
    spec: {nodeName: a}
    status: {conditions: [{type: Ready, status: "True"}]}
  - apiVersion: v1
    kind: Pod
    metadata: {name: api-1, ownerReferences: [{kind: ReplicaSet, name: api}]}
    spec: {nodeName: a}
    status: {conditions: [{type: Ready, status: "True"}]}
  - apiVersion: v1
    kind: Pod
    metadata: {name: api-2, ownerReferences: [{kind: ReplicaSet, name: api}]}
    spec: {nodeName: b}
    status: {conditions: [{type: Ready, status: "True"}]}
steps:
  - taint: {Node/a: "drain:NoExecute"}
    expect:
      evicted: [Pod/default/web-2, Pod/default/api-1]
      held: [Pod/default/web-1]
  - at: 10s
    delete: [Pod/default/web-2, Pod/default/api-1]
    apply:
      - apiVersion: v1
        kind: Pod
        metadata: {name: web-3, ownerReferences: [{kind: ReplicaSet, name: web}]}
        spec: {nodeName: b}
        status: {conditions: [{type: Ready, status: "False"}]}
    expect: {evicted: []}
  - at: 40s
    apply:
      - apiVersion: v1
        kind: Pod
        metadata: {name: web-3, ownerReferences: [{kind: ReplicaSet, name: web}]}
        spec: {nodeName: b}
        status: {conditions: [{type: Ready, status: "True"}]}
    expect: {evicted: [Pod/default/web-1]}
---
name: a replica that is exempt stays, so the other may go
given:
  - {apiVersion: v1, kind: Node, metadata: {name: a}}
  - apiVersion: taintwise/v1alpha1
    kind: EvictionExemption
    metadata: {name: pinned}
    spec: {selector: {matchLabels: {pinned: "true"}}}
  - apiVersion: v1
    kind: Pod
    metadata: {name: web-1, ownerReferences: [{kind: ReplicaSet, name: web}]}
    spec: {nodeName: a}
  - apiVersion: v1
    kind: Pod
    metadata: {name: web-2, labels: {pinned: "true"}, ownerReferences: [{kind: ReplicaSet, name: web}]}
    spec: {nodeName: a}
steps:
  - taint: {Node/a: "drain:NoExecute"}
    expect: {evicted: [Pod/default/web-1], kept: [Pod/default/web-2]}
