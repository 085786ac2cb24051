name: a dark fleet loses its NoExecute taints
given:
  - apiVersion: v1
    kind: Node
    metadata: {name: a}
    spec: {taints: [{key: node.kubernetes.io/not-ready, effect: NoExecute}]}
    status: {conditions: [{type: Ready, status: "False"}]}
  - {apiVersion: v1, kind: Node, metadata: {name: b}, status: {conditions: [{type: Ready, status: "True"}]}}
steps:
  - expect:
      removed: []
      warnings: []
  - condition: {Node/b: Ready=False}
    expect:
      removed: [{target: Node/a, rule: clear-failure-taint-when-dark}]
      held: [Node/a, Node/b]
      warnings: [zone brake]
---
name: a small zone halts at the third node that is down
given:
  - &nodea {apiVersion: v1, kind: Node, metadata: {name: a}, status: {conditions: [{type: Ready, status: "True"}]}}
  - {<<: *nodea, metadata: {name: b}}
  - {<<: *nodea, metadata: {name: c}}
  - {<<: *nodea, metadata: {name: d}}
steps:
  - condition: {Node/a: Ready=False, Node/b: Ready=False}
    expect:
      held: []
  - condition: {Node/c: Ready=False}
    expect:
      held: [{target: Node/c, held: AddTaint, rule: hold-failure-taint-in-halted-zone}]
---
name: part of a fleet has no brakes
options: {partial: true}
given:
  - {apiVersion: v1, kind: Node, metadata: {name: a}, status: {conditions: [{type: Ready, status: "False"}]}}
steps:
  - expect:
      held: []
      warnings: []
