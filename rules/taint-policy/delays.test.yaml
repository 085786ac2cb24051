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
---
name: without a lastTransitionTime each node waits from when it is first seen to match
given:
  - apiVersion: taintwise/v1alpha1
    kind: TaintPolicy
    metadata: {name: p}
    spec:
      targetKind: Node
      addOnConditions: [{conditionType: Bad, operator: In, statusValues: ["True"]}]
      taints: [{key: k, effect: NoSchedule}]
      addAfter: 5m
  - apiVersion: v1
    kind: NodeList
    items:
      - {metadata: {name: a}, status: {conditions: [{type: Bad, status: "True"}]}}
steps:
  - at: 2m
    apply:
      - apiVersion: v1
        kind: NodeList
        items:
          - {metadata: {name: b}, status: {conditions: [{type: Bad, status: "True"}]}}
    expect:
      added: []
      held: [{target: Node/a, until: 5m}, {target: Node/b, until: 7m}]
  - at: 5m
    expect: {added: [Node/a], held: [{target: Node/b, until: 7m}]}
---
name: a new policy does not inherit the time that another has waited on the same conditions
given:
  - apiVersion: taintwise/v1alpha1
    kind: TaintPolicy
    metadata: {name: p}
    spec:
      targetKind: Node
      addOnConditions: [{conditionType: Bad, operator: In, statusValues: ["True"]}]
      taints: [{key: k, effect: NoSchedule}]
      addAfter: 5m
  - apiVersion: v1
    kind: NodeList
    items:
      - {metadata: {name: a}, status: {conditions: [{type: Bad, status: "True"}]}}
steps:
  - at: 2m
    apply:
      - apiVersion: taintwise/v1alpha1
        kind: TaintPolicy
        metadata: {name: q}
        spec:
          targetKind: Node
          addOnConditions: [{conditionType: Bad, operator: In, statusValues: ["True"]}]
          taints: [{key: l, effect: NoSchedule}]
          addAfter: 5m
    expect:
      held: [{target: Node/a, policy: TaintPolicy/p, until: 5m}, {target: Node/a, policy: TaintPolicy/q, until: 7m}]
---
name: editing the conditions starts the delay again
given:
  - apiVersion: taintwise/v1alpha1
    kind: TaintPolicy
    metadata: {name: p}
    spec:
      targetKind: Node
      addOnConditions: [{conditionType: Bad, operator: In, statusValues: ["True"]}]
      taints: [{key: k, effect: NoSchedule}]
      addAfter: 5m
  - apiVersion: v1
    kind: NodeList
    items:
      - {metadata: {name: a}, status: {conditions: [{type: Bad, status: "True"}]}}
steps:
  - at: 2m
    apply:
      - apiVersion: taintwise/v1alpha1
        kind: TaintPolicy
        metadata: {name: p}
        spec:
          targetKind: Node
          addOnConditions: [{conditionType: Bad, operator: In, statusValues: ["True", "Unknown"]}]
          taints: [{key: k, effect: NoSchedule}]
          addAfter: 5m
    expect:
      held: [{target: Node/a, until: 7m}]
---
name: the time that conditions held for adding does not count for removing
given:
  - apiVersion: taintwise/v1alpha1
    kind: TaintPolicy
    metadata: {name: p}
    spec:
      targetKind: Node
      addOnConditions: [{conditionType: Bad, operator: In, statusValues: ["True"]}]
      removeOnConditions: [{conditionType: Bad, operator: In, statusValues: ["False"]}]
      taints: [{key: k, effect: NoSchedule}]
      removeAfter: 5m
  - apiVersion: v1
    kind: NodeList
    items:
      - metadata: {name: a}
        spec: {taints: [{key: k, effect: NoSchedule}]}
        status: {conditions: [{type: Bad, status: "True"}]}
steps:
  - at: 10m
    apply:
      - apiVersion: taintwise/v1alpha1
        kind: TaintPolicy
        metadata: {name: p}
        spec:
          targetKind: Node
          addOnConditions: [{conditionType: Bad, operator: In, statusValues: ["False"]}]
          removeOnConditions: [{conditionType: Bad, operator: In, statusValues: ["True"]}]
          taints: [{key: k, effect: NoSchedule}]
          removeAfter: 5m
    expect:
      removed: []
      held: [{target: Node/a, held: RemoveTaint, until: 15m}]
---
name: a policy with no delay acts at once, even on a lastTransitionTime that is ahead of the clock
given:
  - apiVersion: taintwise/v1alpha1
    kind: TaintPolicy
    metadata: {name: p}
    spec:
      targetKind: Node
      addOnConditions: [{conditionType: Bad, operator: In, statusValues: ["True"]}]
      removeOnConditions: [{conditionType: Bad, operator: In, statusValues: ["False"]}]
      taints: [{key: k, effect: NoSchedule}]
  - apiVersion: v1
    kind: NodeList
    items:
      - metadata: {name: bad}
        status: {conditions: [{type: Bad, status: "True", lastTransitionTime: "2026-01-01T00:01:00Z"}]}
      - metadata: {name: good}
        spec: {taints: [{key: k, effect: NoSchedule}]}
        status: {conditions: [{type: Bad, status: "False", lastTransitionTime: "2026-01-01T00:01:00Z"}]}
steps:
  - expect:
      added: [Node/bad]
      removed: [Node/good]
      held: []
---
name: a fresh condition of another policy delays neither adding nor removing
given:
  - apiVersion: taintwise/v1alpha1
    kind: TaintPolicy
    metadata: {name: p}
    spec:
      targetKind: Node
      addOnConditions: [{conditionType: Bad, operator: In, statusValues: ["True"]}]
      removeOnConditions: [{conditionType: Bad, operator: In, statusValues: ["False"]}]
      taints: [{key: k, effect: NoSchedule}]
      addAfter: 5m
      removeAfter: 5m
  - apiVersion: taintwise/v1alpha1
    kind: TaintPolicy
    metadata: {name: q}
    spec:
      targetKind: Node
      addOnConditions: [{conditionType: Slow, operator: In, statusValues: ["True"]}]
      removeOnConditions: [{conditionType: Slow, operator: In, statusValues: ["False"]}]
      taints: [{key: l, effect: NoSchedule}]
      addAfter: 5m
      removeAfter: 5m
  - apiVersion: v1
    kind: NodeList
    items:
      - metadata: {name: bad}
        status: {conditions: [{type: Bad, status: "True", lastTransitionTime: "2025-12-31T23:00:00Z"},
          {type: Slow, status: "True", lastTransitionTime: "2026-01-01T00:00:00Z"}]}
      - metadata: {name: good}
        spec: {taints: [{key: k, effect: NoSchedule}, {key: l, effect: NoSchedule}]}
        status: {conditions: [{type: Bad, status: "False", lastTransitionTime: "2025-12-31T23:00:00Z"},
          {type: Slow, status: "False", lastTransitionTime: "2026-01-01T00:00:00Z"}]}
steps:
  - expect:
      taints: {Node/bad: ["k:NoSchedule"], Node/good: ["l:NoSchedule"]}
      held: [{target: Node/bad, policy: TaintPolicy/q}, {target: Node/good, policy: TaintPolicy/q}]
---
name: when both sets of conditions hold, each waits for its own delay
given:
  - apiVersion: taintwise/v1alpha1
    kind: TaintPolicy
    metadata: {name: p}
    spec:
      targetKind: Node
      addOnConditions: [{conditionType: Bad, operator: In, statusValues: ["True"]}]
      removeOnConditions: [{conditionType: Fixed, operator: In, statusValues: ["True"]}]
      taints: [{key: k, effect: NoSchedule}]
      addAfter: 5m
      removeAfter: 5m
  - apiVersion: v1
    kind: NodeList
    items:
      - metadata: {name: just-fixed}
        status: {conditions: [{type: Bad, status: "True", lastTransitionTime: "2025-12-31T23:00:00Z"},
          {type: Fixed, status: "True", lastTransitionTime: "2026-01-01T00:00:00Z"}]}
      - metadata: {name: just-bad}
        spec: {taints: [{key: k, effect: NoSchedule}]}
        status: {conditions: [{type: Bad, status: "True", lastTransitionTime: "2026-01-01T00:00:00Z"},
          {type: Fixed, status: "True", lastTransitionTime: "2025-12-31T23:00:00Z"}]}
steps:
  - expect:
      added: [Node/just-fixed]
      removed: [Node/just-bad]
  - at: 5m
    expect:
      taints: {Node/just-fixed: [], Node/just-bad: []}
---
name: a ClusterTaintPolicy has no delay, so its conditions are not timed
given:
  - apiVersion: policy.karmada.io/v1alpha1
    kind: ClusterTaintPolicy
    metadata: {name: p}
    spec:
      addOnConditions: [{conditionType: Ready, operator: In, statusValues: ["True"]}]
      taints: [{key: k, effect: NoSchedule}]
  - apiVersion: cluster.karmada.io/v1alpha1
    kind: ClusterList
    items:
      - metadata: {name: dated}
        status: {conditions: [{type: Ready, status: "True", lastTransitionTime: "2026-01-01T00:00:00Z"}]}
      - {metadata: {name: undated}, status: {conditions: [{type: Ready, status: "True"}]}}
steps:
  - expect:
      added: [Cluster/dated, Cluster/undated]
      facts: {Spell: []}
