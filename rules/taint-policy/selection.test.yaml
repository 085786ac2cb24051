name: a policy adds and removes on the targets that its selector matches, and on no other
given:
  - apiVersion: taintwise/v1alpha1
    kind: TaintPolicy
    metadata: {name: p}
    spec:
      targetKind: Node
      selector: {matchLabels: {pool: gpu}}
      addOnConditions: [{conditionType: Bad, operator: In, statusValues: ["True"]}]
      removeOnConditions: [{conditionType: Bad, operator: In, statusValues: ["False"]}]
      taints: [{key: k, effect: NoSchedule}]
  - {apiVersion: v1, kind: Node, metadata: {name: bad, labels: {pool: gpu}}, status: {conditions: [{type: Bad, status: "True"}]}}
  - {apiVersion: v1, kind: Node, metadata: {name: bad-elsewhere}, status: {conditions: [{type: Bad, status: "True"}]}}
  - {apiVersion: v1, kind: Node, metadata: {name: silent, labels: {pool: gpu}}, status: {conditions: [{type: Ready, status: "True"}]}}
  - apiVersion: v1
    kind: Node
    metadata: {name: good, labels: {pool: gpu}}
    spec: {taints: [{key: k, value: old, effect: NoSchedule}]}
    status: {conditions: [{type: Bad, status: "False"}]}
  - apiVersion: v1
    kind: Node
    metadata: {name: good-elsewhere}
    spec: {taints: [{key: k, effect: NoSchedule}]}
    status: {conditions: [{type: Bad, status: "False"}]}
steps:
  - expect:
      added: [Node/bad]
      removed: [Node/good]
      why: {Node/silent: ["reports no Bad condition", "no taint"]}
  - condition: {Node/bad: Bad=False}
    expect:
      taints: {Node/bad: []}
