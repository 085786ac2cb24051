name: a NoExecute taint on more than half of the nodes gives a warning, and one on a single node does not
given:
  - apiVersion: taintwise/v1alpha1
    kind: TaintPolicy
    metadata: {name: wide}
    spec:
      targetKind: Node
      addOnConditions: [{conditionType: Broken, operator: In, statusValues: ["True"]}]
      taints: [{key: broken, effect: NoExecute}, {key: broken, effect: NoSchedule}]
  - apiVersion: v1
    kind: NodeList
    items:
      - {metadata: {name: a}, status: {conditions: [{type: Ready, status: "True"}, {type: Broken, status: "True"}]}}
steps:
  - expect: {warnings: []}
  - apply:
      - apiVersion: v1
        kind: NodeList
        items:
          - {metadata: {name: b}, status: {conditions: [{type: Ready, status: "True"}, {type: Broken, status: "True"}]}}
          - {metadata: {name: c}, status: {conditions: [{type: Ready, status: "True"}, {type: Broken, status: "False"}]}}
          - {metadata: {name: d}, status: {conditions: [{type: Ready, status: "True"}, {type: Broken, status: "False"}]}}
    expect: {warnings: []}
  - condition: {Node/c: Broken=True}
    expect: {warnings: [TaintPolicy/wide taints 3 of 4 nodes with NoExecute]}
---
name: what a shipped rule does by itself gives no warning
rules: |
  rule "stand-in-for-the-count"
  when
  then
      insertLogical(new TaintSpread("shipped", true, "Cluster", NO_EXECUTE, 3, 4));
      insertLogical(new TaintSpread("gentle", false, "Cluster", NO_SCHEDULE, 3, 4));
      insertLogical(new TaintSpread("mine", false, "Cluster", NO_EXECUTE, 2, 3));
  end
given:
  - {apiVersion: v1, kind: Node, metadata: {name: a}}
steps:
  - expect: {warnings: [mine taints 2 of 3 clusters]}
