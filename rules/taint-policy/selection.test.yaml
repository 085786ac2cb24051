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
---
name: a policy for clusters removes no taint from a node
given:
  - apiVersion: taintwise/v1alpha1
    kind: TaintPolicy
    metadata: {name: p}
    spec:
      targetKind: Cluster
      addOnConditions: [{conditionType: Bad, operator: In, statusValues: ["True"]}]
      removeOnConditions: [{conditionType: Bad, operator: In, statusValues: ["False"]}]
      taints: [{key: k, effect: NoSchedule}]
  - apiVersion: v1
    kind: NodeList
    items:
      - metadata: {name: a}
        spec: {taints: [{key: k, effect: NoSchedule}]}
        status: {conditions: [{type: Bad, status: "False"}]}
  - apiVersion: cluster.karmada.io/v1alpha1
    kind: ClusterList
    items:
      - metadata: {name: c}
        spec: {taints: [{key: k, effect: NoSchedule}]}
        status: {conditions: [{type: Ready, status: "True"}, {type: Bad, status: "False"}]}
steps:
  - expect:
      removed: [Cluster/c]
---
name: a policy is paired only with the targets where it has something to add or remove
options: {once: true}
given:
  - apiVersion: taintwise/v1alpha1
    kind: TaintPolicy
    metadata: {name: p}
    spec:
      targetKind: Node
      addOnConditions: [{conditionType: Bad, operator: In, statusValues: ["True"]}]
      removeOnConditions: [{conditionType: Bad, operator: In, statusValues: ["False"]}]
      taints: [{key: k, effect: NoSchedule}]
  - apiVersion: taintwise/v1alpha1
    kind: TaintPolicy
    metadata: {name: only-removes}
    spec:
      targetKind: Node
      removeOnConditions: [{conditionType: Bad, operator: In, statusValues: ["False"]}]
      taints: [{key: m, effect: NoSchedule}]
  - apiVersion: v1
    kind: NodeList
    items:
      - {metadata: {name: bad}, status: {conditions: [{type: Bad, status: "True"}]}}
      - metadata: {name: healed}
        spec: {taints: [{key: k, effect: NoSchedule}]}
        status: {conditions: [{type: Bad, status: "False"}]}
      - {metadata: {name: good}, status: {conditions: [{type: Bad, status: "False"}]}}
      - metadata: {name: foreign}
        spec: {taints: [{key: l, effect: NoSchedule}]}
        status: {conditions: [{type: Bad, status: "False"}]}
steps:
  - expect:
      added: [Node/bad]
      removed: [Node/healed]
      facts:
        Selected: [{policy: TaintPolicy/p, target: Node/bad}, {policy: TaintPolicy/p, target: Node/healed}]
---
name: a taint that is only wished away does not count as one that the target has
given:
  - apiVersion: policy.karmada.io/v1alpha1
    kind: ClusterTaintPolicy
    metadata: {name: cleanup}
    spec:
      removeOnConditions: [{conditionType: Ready, operator: In, statusValues: ["True"]}]
      taints: [{key: k, effect: NoSchedule}]
  - apiVersion: taintwise/v1alpha1
    kind: TaintPolicy
    metadata: {name: p}
    spec:
      targetKind: Cluster
      addOnConditions: [{conditionType: Bad, operator: In, statusValues: ["True"]}]
      removeOnConditions: [{conditionType: Bad, operator: In, statusValues: ["False"]}]
      taints: [{key: k, effect: NoSchedule}]
  - apiVersion: cluster.karmada.io/v1alpha1
    kind: ClusterList
    items:
      - {metadata: {name: clean}, status: {conditions: [{type: Ready, status: "True"}]}}
      - metadata: {name: foreign}
        spec: {taints: [{key: l, effect: NoSchedule}]}
        status: {conditions: [{type: Ready, status: "True"}]}
steps:
  - expect:
      facts: {Wished: [{target: Cluster/foreign, identities: ["l:NoSchedule"]}]}
---
name: an explanation names only the policies of the target's kind that match its own labels
given:
  - apiVersion: taintwise/v1alpha1
    kind: TaintPolicy
    metadata: {name: p}
    spec:
      targetKind: Node
      addOnConditions: [{conditionType: Bad, operator: In, statusValues: ["True"]}]
      taints: [{key: k, effect: NoSchedule}]
      selector: {matchLabels: {pool: gpu}}
  - apiVersion: taintwise/v1alpha1
    kind: TaintPolicy
    metadata: {name: for-clusters}
    spec:
      targetKind: Cluster
      addOnConditions: [{conditionType: Bad, operator: In, statusValues: ["True"]}]
      taints: [{key: k, effect: NoSchedule}]
  - apiVersion: v1
    kind: NodeList
    items:
      - {metadata: {name: gpu, labels: {pool: gpu}}}
      - {metadata: {name: plain}}
steps:
  - expect:
      why:
        Node/gpu: [TaintPolicy/p selects Node/gpu, has no taint]
        Node/plain: [has no taint]
