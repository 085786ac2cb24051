name: a node on 1.9 is drained until it is upgraded, and one on 1.30 is left alone
given:
  - {apiVersion: v1, kind: Node, metadata: {name: old}, status: {nodeInfo: {kubeletVersion: v1.9.11}}}
  - {apiVersion: v1, kind: Node, metadata: {name: new}, status: {nodeInfo: {kubeletVersion: v1.30.0-eks-1}}}
  - {apiVersion: v1, kind: Node, metadata: {name: silent}}
  - apiVersion: v1
    kind: Pod
    metadata: {name: web-1, ownerReferences: [{kind: ReplicaSet, name: web}]}
    spec: {nodeName: old}
  - apiVersion: v1
    kind: Pod
    metadata: {name: web-2, ownerReferences: [{kind: ReplicaSet, name: web}]}
    spec: {nodeName: new}
  - apiVersion: v1
    kind: Pod
    metadata: {name: logs, ownerReferences: [{kind: DaemonSet, name: logs}]}
    spec: {nodeName: old}
steps:
  - taint: {Node/new: "example.com/other:NoSchedule"}
    expect:
      added: [Node/old]
      evicted: [Pod/default/web-1]
  - at: 1h
    apply:
      - {apiVersion: v1, kind: Node, metadata: {name: old}, status: {nodeInfo: {kubeletVersion: v1.31.2}}}
    expect:
      taints: {Node/old: []}
      evicted: []
