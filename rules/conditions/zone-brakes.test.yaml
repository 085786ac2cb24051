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
---
name: a zone does not halt with 2 of 3 nodes down, nor with 3 of 6
given:
  - &up {apiVersion: v1, kind: Node, metadata: {name: up1}, status: {conditions: [{type: Ready, status: "True"}]}}
  - &down {apiVersion: v1, kind: Node, metadata: {name: down1}, status: {conditions: [{type: Ready, status: "False"}]}}
  - {<<: *down, metadata: {name: down2}}
steps:
  - expect:
      held: []
  - apply: [{<<: *up, metadata: {name: up2}}, {<<: *up, metadata: {name: up3}}, {<<: *down, metadata: {name: down3}}]
    expect:
      held: []
---
name: a halted zone holds only new failure taints, and only its own
given:
  - {apiVersion: v1, kind: Node, metadata: {name: up}, status: {conditions: [{type: Ready, status: "True"}]}}
  - &down
    apiVersion: v1
    kind: Node
    metadata: {name: new}
    spec: {taints: [{key: k, effect: NoExecute}]}
    status: {conditions: [{type: Ready, status: "False"}]}
  - {<<: *down, metadata: {name: keeps}, spec: {taints: [{key: node.kubernetes.io/not-ready, effect: NoExecute}]}}
  - {<<: *down, metadata: {name: swaps}, spec: {taints: [{key: node.kubernetes.io/unreachable, effect: NoExecute}]}}
  - {<<: *down, metadata: {name: elsewhere, labels: {topology.kubernetes.io/zone: other}}, spec: {}}
  - apiVersion: taintwise/v1alpha1
    kind: TaintPolicy
    metadata: {name: p}
    spec:
      targetKind: Node
      addOnConditions: [{conditionType: Bad, operator: In, statusValues: ["True"]}]
      removeOnConditions: [{conditionType: Bad, operator: In, statusValues: ["False"]}]
      taints: [{key: bad, effect: NoExecute}]
steps:
  - condition: {Node/new: Bad=True}
    expect:
      held: [{target: Node/new, taint: "node.kubernetes.io/not-ready:NoExecute", rule: hold-failure-taint-in-halted-zone}]
      taints:
        Node/new: ["k:NoExecute", "node.kubernetes.io/not-ready:NoSchedule", "bad:NoExecute"]
        Node/keeps: &failed ["node.kubernetes.io/not-ready:NoExecute", "node.kubernetes.io/not-ready:NoSchedule"]
        Node/swaps: *failed
        Node/elsewhere: *failed
---
name: nodes that never reported help to halt a zone, and only a zone that holds a taint back gets a warning
given:
  - apiVersion: v1
    kind: Node
    metadata: {name: a1, labels: &a {topology.kubernetes.io/zone: a}}
    status: {conditions: [{type: Ready, status: "True"}]}
  - {apiVersion: v1, kind: Node, metadata: {name: a2, labels: *a}, status: {conditions: [{type: Ready, status: "False"}]}}
  - {apiVersion: v1, kind: Node, metadata: {name: a3, labels: *a}}
  - {apiVersion: v1, kind: Node, metadata: {name: a4, labels: *a}}
  - apiVersion: v1
    kind: Node
    metadata: {name: b1, labels: &b {topology.kubernetes.io/zone: b}}
    status: {conditions: [{type: Ready, status: "True"}]}
  - {apiVersion: v1, kind: Node, metadata: {name: b2, labels: *b}}
  - {apiVersion: v1, kind: Node, metadata: {name: b3, labels: *b}}
  - {apiVersion: v1, kind: Node, metadata: {name: b4, labels: *b}}
steps:
  - expect:
      held: [Node/a2]
      warnings: [3 of 4 nodes in zone a are down]
---
name: a dark fleet does not brake a zone that has no counted node
given:
  - {apiVersion: v1, kind: Node, metadata: {name: silent}}
  - &excluded
    apiVersion: v1
    kind: Node
    metadata: {name: new, labels: &edge {topology.kubernetes.io/zone: edge, node.kubernetes.io/exclude-disruption: ""}}
    status: {conditions: [{type: Ready, status: "False"}]}
  - <<: *excluded
    metadata: {name: keeps, labels: *edge}
    spec: {taints: [{key: node.kubernetes.io/not-ready, effect: NoExecute}]}
steps:
  - expect:
      held: []
      removed: []
      warnings: []
  - condition: {Node/silent: Ready=False}
    expect:
      held: [{target: Node/silent, rule: hold-failure-taint-when-dark}]
---
name: a dark fleet gets its warning also when it only removes a taint
options: {once: true}
given:
  - {apiVersion: v1, kind: Node, metadata: {name: a}, spec: {taints: [{key: node.kubernetes.io/unreachable, effect: NoExecute}]}}
steps:
  - expect:
      removed: [{target: Node/a, rule: clear-failure-taint-when-dark}]
      held: []
      warnings: [control plane outage]
---
name: a zone of 50 nodes halts, and one of 51 does not
given:
  - &up {apiVersion: v1, kind: Node, metadata: {name: n00}, status: {conditions: [{type: Ready, status: "True"}]}}
  - &down {apiVersion: v1, kind: Node, metadata: {name: n01}, status: {conditions: [{type: Ready, status: "False"}]}}
  - {<<: *down, metadata: {name: n02}}
  - {<<: *down, metadata: {name: n03}}
  - {<<: *down, metadata: {name: n04}}
  - {<<: *down, metadata: {name: n05}}
  - {<<: *down, metadata: {name: n06}}
  - {<<: *down, metadata: {name: n07}}
  - {<<: *down, metadata: {name: n08}}
  - {<<: *down, metadata: {name: n09}}
  - {<<: *down, metadata: {name: n10}}
  - {<<: *down, metadata: {name: n11}}
  - {<<: *down, metadata: {name: n12}}
  - {<<: *down, metadata: {name: n13}}
  - {<<: *down, metadata: {name: n14}}
  - {<<: *down, metadata: {name: n15}}
  - {<<: *down, metadata: {name: n16}}
  - {<<: *down, metadata: {name: n17}}
  - {<<: *down, metadata: {name: n18}}
  - {<<: *down, metadata: {name: n19}}
  - {<<: *down, metadata: {name: n20}}
  - {<<: *down, metadata: {name: n21}}
  - {<<: *down, metadata: {name: n22}}
  - {<<: *down, metadata: {name: n23}}
  - {<<: *down, metadata: {name: n24}}
  - {<<: *down, metadata: {name: n25}}
  - {<<: *down, metadata: {name: n26}}
  - {<<: *down, metadata: {name: n27}}
  - {<<: *down, metadata: {name: n28}}
  - {<<: *down, metadata: {name: n29}}
  - {<<: *down, metadata: {name: n30}}
  - {<<: *down, metadata: {name: n31}}
  - {<<: *down, metadata: {name: n32}}
  - {<<: *down, metadata: {name: n33}}
  - {<<: *down, metadata: {name: n34}}
  - {<<: *down, metadata: {name: n35}}
  - {<<: *down, metadata: {name: n36}}
  - {<<: *down, metadata: {name: n37}}
  - {<<: *down, metadata: {name: n38}}
  - {<<: *down, metadata: {name: n39}}
  - {<<: *down, metadata: {name: n40}}
  - {<<: *down, metadata: {name: n41}}
  - {<<: *down, metadata: {name: n42}}
  - {<<: *down, metadata: {name: n43}}
  - {<<: *down, metadata: {name: n44}}
  - {<<: *down, metadata: {name: n45}}
  - {<<: *down, metadata: {name: n46}}
  - {<<: *down, metadata: {name: n47}}
  - {<<: *down, metadata: {name: n48}}
  - {<<: *down, metadata: {name: n49}}
steps:
  - expect:
      taints: {Node/n01: ["node.kubernetes.io/not-ready:NoSchedule"]}
      warnings: [49 of 50 nodes]
  - apply: [{<<: *up, metadata: {name: n50}}]
    expect:
      taints: {Node/n01: ["node.kubernetes.io/not-ready:NoSchedule", "node.kubernetes.io/not-ready:NoExecute"]}
      held: []
