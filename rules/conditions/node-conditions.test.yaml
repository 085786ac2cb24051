name: a pressure taint comes and goes with its condition
given:
  - apiVersion: v1
    kind: Node
    metadata: {name: a}
    spec: {taints: [{key: node.kubernetes.io/pid-pressure, effect: PreferNoSchedule}]}
    status:
      conditions: [{type: Ready, status: "True"}, {type: DiskPressure, status: "True"}, {type: MemoryPressure, status: "Unknown"}]
steps:
  - expect:
      added: [{target: Node/a, taint: "node.kubernetes.io/disk-pressure:NoSchedule"}]
      removed: []
  - condition: {Node/a: DiskPressure=False}
    expect:
      taints:
        Node/a: ["node.kubernetes.io/pid-pressure:PreferNoSchedule"]
---
name: the unschedulable taint follows the cordon
given:
  - {apiVersion: v1, kind: Node, metadata: {name: a}, spec: {unschedulable: true}}
  - apiVersion: v1
    kind: Node
    metadata: {name: b}
    spec: {taints: [{key: node.kubernetes.io/unschedulable, effect: NoSchedule}]}
  - {apiVersion: v1, kind: Node, metadata: {name: c}}
steps:
  - expect:
      added: [Node/a]
      removed: [Node/b]
---
name: a cluster neither gains nor loses a node's condition taints
given:
  - {apiVersion: v1, kind: Node, metadata: {name: a}}
  - apiVersion: cluster.karmada.io/v1alpha1
    kind: Cluster
    metadata: {name: c}
    spec: {taints: [{key: node.kubernetes.io/memory-pressure, effect: NoSchedule}]}
    status: {conditions: [{type: Ready, status: "True"}, {type: DiskPressure, status: "True"}]}
steps:
  - expect:
      added: []
      removed: []
---
name: a pressure taint goes from the node that has recovered, and stays as it is on the other
given:
  - &pressed
    apiVersion: v1
    kind: Node
    metadata: {name: pressed}
    spec: {taints: [{key: node.kubernetes.io/disk-pressure, value: old, effect: NoSchedule}]}
    status: {conditions: [{type: DiskPressure, status: "True"}]}
  - {<<: *pressed, metadata: {name: recovered}, status: {conditions: [{type: DiskPressure, status: "False"}]}}
steps:
  - expect:
      taints:
        Node/pressed: ["node.kubernetes.io/disk-pressure=old:NoSchedule"]
        Node/recovered: []
---
name: a cordoned node keeps its taint as it is, and the same key under NoExecute is left alone
given:
  - apiVersion: v1
    kind: Node
    metadata: {name: cordoned}
    spec: {unschedulable: true, taints: [{key: node.kubernetes.io/unschedulable, value: old, effect: NoSchedule}]}
  - apiVersion: v1
    kind: Node
    metadata: {name: open}
    spec: {taints: [{key: node.kubernetes.io/unschedulable, effect: NoExecute}]}
steps:
  - expect:
      taints:
        Node/cordoned: ["node.kubernetes.io/unschedulable=old:NoSchedule"]
        Node/open: ["node.kubernetes.io/unschedulable:NoExecute"]
