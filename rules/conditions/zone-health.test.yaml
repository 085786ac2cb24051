name: a node that is excluded from disruption does not count for its zone
given:
  - {apiVersion: v1, kind: Node, metadata: {name: a}, status: {conditions: [{type: Ready, status: "False"}]}}
  - apiVersion: v1
    kind: Node
    metadata: {name: b, labels: {node.kubernetes.io/exclude-disruption: ""}}
    status: {conditions: [{type: Ready, status: "True"}]}
steps:
  - expect:
      held: [{target: Node/a, rule: hold-failure-taint-when-dark}]
  - apply:
      - {apiVersion: v1, kind: Node, metadata: {name: b}, status: {conditions: [{type: Ready, status: "True"}]}}
    expect:
      held: []
---
name: the older zone label wins
given:
  - &nodea
    apiVersion: v1
    kind: Node
    metadata: {name: a, labels: {failure-domain.beta.kubernetes.io/zone: old, topology.kubernetes.io/zone: new}}
    status: {conditions: [{type: Ready, status: "False"}]}
  - {<<: *nodea, metadata: {name: b, labels: {failure-domain.beta.kubernetes.io/zone: old, topology.kubernetes.io/zone: new}}}
  - {<<: *nodea, metadata: {name: c, labels: {failure-domain.beta.kubernetes.io/zone: old, topology.kubernetes.io/zone: new}}}
  - apiVersion: v1
    kind: Node
    metadata: {name: d, labels: {topology.kubernetes.io/zone: new}}
    status: {conditions: [{type: Ready, status: "True"}]}
steps:
  - expect:
      held: []
  - apply:
      - apiVersion: v1
        kind: Node
        metadata: {name: d, labels: {topology.kubernetes.io/zone: old}}
        status: {conditions: [{type: Ready, status: "True"}]}
    delete: [Node/c]
  - apply:
      - apiVersion: v1
        kind: Node
        metadata: {name: e, labels: {topology.kubernetes.io/zone: old}}
        status: {conditions: [{type: Ready, status: "False"}]}
    expect:
      held: [Node/e]
---
name: each zone counts its own nodes, without the excluded ones, and only Ready=True is up
given:
  - &up
    apiVersion: v1
    kind: Node
    metadata: {name: a1, labels: &a {topology.kubernetes.io/zone: a}}
    status: {conditions: [{type: Ready, status: "True"}]}
  - {<<: *up, metadata: {name: a2, labels: *a}, status: {conditions: [{type: DiskPressure, status: "True"}]}}
  - {<<: *up, metadata: {name: a3, labels: {topology.kubernetes.io/zone: a, node.kubernetes.io/exclude-disruption: "false"}}}
  - {<<: *up, metadata: {name: b1, labels: {topology.kubernetes.io/zone: b}}}
  - {<<: *up, metadata: {name: c1, labels: {topology.kubernetes.io/zone: c, node.kubernetes.io/exclude-disruption: ""}}}
steps:
  - expect:
      facts:
        ZoneHealth: [{zone: zone a, counted: 2, down: 1}, {zone: zone b, counted: 1, down: 0}]
