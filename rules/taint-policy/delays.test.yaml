name: a taint is added 300s after its condition turned bad
given:
  - apiVersion: taintwise/v1alpha1
    kind: TaintPolicy
    metadata: {name: p}
    spec:
      targetKind: Node
      addOnConditions: [{conditionType: Bad, operator: In, statusValues: ["True"]}]
      removeOnConditions: [{conditionType: Bad, operator: In, statusValues: ["False"]}]
      taints: [{key: k, effect: NoSchedule}]
      addAfter: 300s
  - {apiVersion: v1, kind: Node, metadata: {name: a}}
steps:
  - condition: {Node/a: Bad=True}
  - at: 299s
    expect:
      held: [{target: Node/a, held: AddTaint, until: 300s, policy: TaintPolicy/p}]
      added: []
  - at: 300s
    expect:
      held: []
      added: [Node/a]
---
name: a good spell starts the delay again
given:
  - apiVersion: taintwise/v1alpha1
    kind: TaintPolicy
    metadata: {name: p}
    spec:
      targetKind: Node
      addOnConditions: [{conditionType: Bad, operator: In, statusValues: ["True"]}]
      removeOnConditions: [{conditionType: Bad, operator: In, statusValues: ["False"]}]
      taints: [{key: k, effect: NoSchedule}]
      addAfter: 300s
  - {apiVersion: v1, kind: Node, metadata: {name: a}, status: {conditions: [{type: Bad, status: "True"}]}}
steps:
  - at: 200s
    condition: {Node/a: Bad=False}
    expect:
      held: []
  - at: 210s
    condition: {Node/a: Bad=True}
  - at: 509s
    expect:
      held: [{target: Node/a, held: AddTaint, until: 510s, policy: TaintPolicy/p}]
      added: []
  - at: 510s
    expect:
      added: [Node/a]
---
name: a change between two statuses that both match does not
given:
  - apiVersion: taintwise/v1alpha1
    kind: TaintPolicy
    metadata: {name: p}
    spec:
      targetKind: Node
      addOnConditions: [{conditionType: Bad, operator: NotIn, statusValues: ["False"]}]
      removeOnConditions: [{conditionType: Bad, operator: In, statusValues: ["False"]}]
      taints: [{key: k, effect: NoSchedule}]
      addAfter: 300s
  - {apiVersion: v1, kind: Node, metadata: {name: a}}
steps:
  - condition: {Node/a: Bad=True}
  - at: 100s
    condition: {Node/a: Bad=Unknown}
    expect:
      held: [{target: Node/a, held: AddTaint, until: 300s, policy: TaintPolicy/p}]
  - at: 200s
    apply:
      - apiVersion: v1
        kind: Node
        metadata: {name: a}
        status: {conditions: [{type: Bad, status: Unknown, lastTransitionTime: "2026-01-01T00:03:00Z"}]}
    expect:
      held: [{target: Node/a, held: AddTaint, until: 480s, policy: TaintPolicy/p}]
---
name: a taint stays, with its first timeAdded, until its condition has been good for 180s
given:
  - apiVersion: taintwise/v1alpha1
    kind: TaintPolicy
    metadata: {name: p}
    spec:
      targetKind: Node
      addOnConditions: [{conditionType: Bad, operator: In, statusValues: ["True"]}]
      removeOnConditions: [{conditionType: Bad, operator: In, statusValues: ["False"]}]
      taints: [{key: k, effect: NoExecute}]
      removeAfter: 180s
  - apiVersion: v1
    kind: Node
    metadata: {name: a}
    spec: {taints: [{key: k, effect: NoExecute, timeAdded: "2025-12-31T23:00:00Z"}]}
    status: {conditions: [{type: Bad, status: "False"}]}
  - apiVersion: v1
    kind: Pod
    metadata: {name: p}
    spec: {nodeName: a, tolerations: [{key: k, operator: Exists, effect: NoExecute, tolerationSeconds: 7200}]}
steps:
  - at: 60s
    condition: {Node/a: Bad=True}
  - at: 90s
    condition: {Node/a: Bad=False}
  - at: 269s
    expect:
      held: [{target: Node/a, held: RemoveTaint, until: 270s, policy: TaintPolicy/p}]
      removed: []
      coming: [{workload: Pod/default/p, at: 1h}]
  - at: 270s
    expect:
      removed: [Node/a]
      coming: []
---
name: if the condition vanishes, the taint stays
given:
  - apiVersion: taintwise/v1alpha1
    kind: TaintPolicy
    metadata: {name: p}
    spec:
      targetKind: Node
      addOnConditions: [{conditionType: Bad, operator: In, statusValues: ["True"]}]
      removeOnConditions: [{conditionType: Bad, operator: In, statusValues: ["False"]}]
      taints: [{key: k, effect: NoExecute}]
      removeAfter: 180s
  - apiVersion: v1
    kind: Node
    metadata: {name: a}
    spec: {taints: [{key: k, effect: NoExecute, timeAdded: "2025-12-31T23:00:00Z"}]}
    status: {conditions: [{type: Bad, status: "False"}]}
  - apiVersion: v1
    kind: Pod
    metadata: {name: p}
    spec: {nodeName: a, tolerations: [{key: k, operator: Exists, effect: NoExecute, tolerationSeconds: 7200}]}
steps:
  - at: 60s
    condition: {Node/a: Bad=-}
  - at: 10m
    expect:
      taints:
        Node/a: ["k:NoExecute"]
      held: []
