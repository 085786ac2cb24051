name: the pace of writing changes no decision
options: {enforce: [condition-taints]}
given:
  - {apiVersion: v1, kind: Node, metadata: {name: up}, status: {conditions: [{type: Ready, status: "True"}]}}
  - {apiVersion: v1, kind: Node, metadata: {name: down}, status: {conditions: [{type: Ready, status: "False"}]}}
steps:
  - expect:
      taints: {Node/down: ["node.kubernetes.io/not-ready:NoSchedule", "node.kubernetes.io/not-ready:NoExecute"]}
---
name: a node waits its turn in its own zone, unless it already carries a failure taint
options: {enforce: [condition-taints]}
given:
  # A pace shows only until its taint stands, so zone a is halted.
  - {apiVersion: v1, kind: Node, metadata: {name: elsewhere}, status: {conditions: [{type: Ready, status: "True"}]}}
  - apiVersion: v1
    kind: Node
    metadata: {name: up, labels: &a {topology.kubernetes.io/zone: a}}
    status: {conditions: [{type: Ready, status: "True"}]}
  - &down
    apiVersion: v1
    kind: Node
    metadata: {name: new, labels: *a}
    spec: {taints: [{key: k, effect: NoExecute}, {key: node.kubernetes.io/not-ready, effect: NoSchedule}]}
    status: {conditions: [{type: Ready, status: "False"}]}
  - {<<: *down, metadata: {name: keeps, labels: *a}, spec: {taints: [{key: node.kubernetes.io/not-ready, effect: NoExecute}]}}
  - {<<: *down, metadata: {name: swaps, labels: *a}, spec: {taints: [{key: node.kubernetes.io/unreachable, effect: NoExecute}]}}
steps:
  - expect:
      facts:
        TaintPace: [{target: Node/new, identity: "node.kubernetes.io/not-ready:NoExecute", group: zone a, pause: 1m40s}]
---
name: the pace slows only in a zone with at least 3 and 55% of its nodes down, but not all
options: {enforce: [condition-taints]}
given:
  # A pace shows only until its taint stands, so this policy keeps the taint off.
  - apiVersion: taintwise/v1alpha1
    kind: TaintPolicy
    metadata: {name: p}
    spec:
      targetKind: Node
      addOnConditions: [{conditionType: Bad, operator: In, statusValues: ["True"]}]
      removeOnConditions: [{conditionType: Ready, operator: In, statusValues: ["False"]}]
      taints: [{key: node.kubernetes.io/not-ready, effect: NoExecute}]
  # A node that never reported counts as down, but gets no taint.
  - &silent {apiVersion: v1, kind: Node, metadata: {name: few1, labels: &few {topology.kubernetes.io/zone: two-of-three}}}
  - &down {<<: *silent, metadata: {name: few2, labels: *few}, status: {conditions: [{type: Ready, status: "False"}]}}
  - &up {<<: *silent, metadata: {name: few3, labels: *few}, status: {conditions: [{type: Ready, status: "True"}]}}
  - {<<: *down, metadata: {name: half1, labels: &half {topology.kubernetes.io/zone: three-of-six}}}
  - {<<: *silent, metadata: {name: half2, labels: *half}}
  - {<<: *silent, metadata: {name: half3, labels: *half}}
  - {<<: *up, metadata: {name: half4, labels: *half}}
  - {<<: *up, metadata: {name: half5, labels: *half}}
  - {<<: *up, metadata: {name: half6, labels: *half}}
  - {<<: *down, metadata: {name: most1, labels: &most {topology.kubernetes.io/zone: three-of-four}}}
  - {<<: *silent, metadata: {name: most2, labels: *most}}
  - {<<: *silent, metadata: {name: most3, labels: *most}}
  - {<<: *up, metadata: {name: most4, labels: *most}}
  - {<<: *down, metadata: {name: all1, labels: &all {topology.kubernetes.io/zone: three-of-three}}}
  - {<<: *silent, metadata: {name: all2, labels: *all}}
  - {<<: *silent, metadata: {name: all3, labels: *all}}
steps:
  - expect:
      facts:
        TaintPace:
          - {target: Node/few2, pause: 10s}
          - {target: Node/half1, pause: 10s}
          - {target: Node/most1, pause: 1m40s}
          - {target: Node/all1, pause: 10s}
---
name: nothing is paced while condition taints are not enforced
given:
  - {apiVersion: v1, kind: Node, metadata: {name: down}, status: {conditions: [{type: Ready, status: "False"}]}}
steps:
  - expect:
      held: [Node/down]
      facts: {TaintPace: []}
