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
