name: a missing target gets a warning until it arrives
given:
  - {apiVersion: v1, kind: Pod, metadata: {name: p}, spec: {nodeName: a}}
steps:
  - expect:
      warnings: [no Cluster and no Node, workloads run on Node/a]
  - apply:
      - {apiVersion: v1, kind: Node, metadata: {name: a}}
    expect:
      warnings: []
---
name: a binding with no applied placement gets a warning under a NoExecute taint
given:
  - apiVersion: cluster.karmada.io/v1alpha1
    kind: Cluster
    metadata: {name: c}
    status: {conditions: [{type: Ready, status: "True"}]}
  - apiVersion: work.karmada.io/v1alpha2
    kind: ResourceBinding
    metadata: {name: w}
    spec: {clusters: [{name: c}], placement: {}}
steps:
  - expect:
      warnings: []
  - taint: {Cluster/c: "k:NoExecute"}
    expect:
      warnings: [applied-placement]
---
name: in one evaluation, a deadline on an undated taint gets a warning
options: {once: true}
given:
  - {apiVersion: v1, kind: Node, metadata: {name: a}, spec: {taints: [{key: k, effect: NoExecute}]}}
  - apiVersion: v1
    kind: Node
    metadata: {name: b}
    spec: {taints: [{key: k, effect: NoExecute, timeAdded: "2026-01-01T00:00:00Z"}]}
  - apiVersion: v1
    kind: Pod
    metadata: {name: p}
    spec: {nodeName: a, tolerations: [{key: k, operator: Exists, effect: NoExecute, tolerationSeconds: 60}]}
  - apiVersion: v1
    kind: Pod
    metadata: {name: q}
    spec: {nodeName: b, tolerations: [{key: k, operator: Exists, effect: NoExecute, tolerationSeconds: 60}]}
steps:
  - expect:
      warnings: ["Node/a: spec.taints"]
---
name: another node does not stand in for the missing one
given:
  - {apiVersion: v1, kind: Node, metadata: {name: b}}
  - {apiVersion: v1, kind: Pod, metadata: {name: p}, spec: {nodeName: a}}
steps:
  - expect:
      warnings: [workloads run on Node/a]
---
name: an unusable applied placement gets no warning where the binding would not be evicted anyway
given:
  - &cluster
    apiVersion: cluster.karmada.io/v1alpha1
    kind: Cluster
    metadata: {name: draining}
    spec: {taints: [{key: k, effect: NoExecute}]}
    status: {conditions: [{type: Ready, status: "True"}]}
  - {<<: *cluster, metadata: {name: closed}, spec: {taints: [{key: k, effect: NoSchedule}]}}
  - &binding
    apiVersion: work.karmada.io/v1alpha2
    kind: ResourceBinding
    metadata: {name: unapplied}
    spec: {clusters: [{name: draining}], placement: {}}
  - {<<: *binding, metadata: {name: elsewhere}, spec: {clusters: [{name: closed}], placement: {}}}
  - {<<: *binding, metadata: {name: leaving, deletionTimestamp: "2026-01-01T00:00:00Z"}}
  - {<<: *binding, metadata: {name: applied, annotations: {policy.karmada.io/applied-placement: '{}'}}}
steps:
  - expect:
      evicted: [ResourceBinding/default/applied]
      warnings: [ResourceBinding/default/unapplied]
---
name: an undated taint gets no warning unless it was given and a deadline rests on it
options: {once: true}
given:
  - &node
    apiVersion: v1
    kind: Node
    metadata: {name: timed}
    spec: {taints: [{key: k, effect: NoExecute}]}
    status: {conditions: [{type: Ready, status: "True"}]}
  - {<<: *node, metadata: {name: empty}}
  - {<<: *node, metadata: {name: at-once}}
  - {<<: *node, metadata: {name: failed}, spec: {}, status: {conditions: [{type: Ready, status: "False"}]}}
  - <<: *node
    metadata: {name: mixed}
    spec: {taints: [{key: endless, effect: NoExecute}, {key: j, effect: NoExecute, timeAdded: "2026-01-01T00:00:00Z"}]}
  - &pod
    apiVersion: v1
    kind: Pod
    metadata: {name: p}
    spec:
      nodeName: timed
      tolerations: &timed [{key: endless, operator: Exists}, {operator: Exists, effect: NoExecute, tolerationSeconds: 60}]
  - {<<: *pod, metadata: {name: q}, spec: {nodeName: failed, tolerations: *timed}}
  - {<<: *pod, metadata: {name: r}, spec: {nodeName: mixed, tolerations: *timed}}
  - {<<: *pod, metadata: {name: s}, spec: {nodeName: at-once}}
steps:
  - expect:
      evicted: [Pod/default/s]
      coming: [Pod/default/p, Pod/default/q, Pod/default/r]
      warnings: ["Node/timed: spec.taints"]
---
name: the service knows when it first saw an undated taint, so it gives no warning
given:
  - {apiVersion: v1, kind: Node, metadata: {name: a}, spec: {taints: [{key: k, effect: NoExecute}]}}
  - apiVersion: v1
    kind: Pod
    metadata: {name: p}
    spec: {nodeName: a, tolerations: [{key: k, operator: Exists, effect: NoExecute, tolerationSeconds: 60}]}
steps:
  - at: 10s
    expect:
      coming: [{workload: Pod/default/p, at: 60s}]
      warnings: []
---
name: one evaluation warns of the rules that need a past, or the age of a taint with no timeAdded
options: {once: true}
rules: |
  rule "flapping" when ConditionHistory() then insertLogical(new Finding("flapping")); end
  rule "recovered" when RemovedTaint() then insertLogical(new Finding("recovered")); end
  rule "old" when DatedTaint() then insertLogical(new Finding("old")); end
  rule "plain" when Node() then insertLogical(new Finding("plain")); end
given:
  - {apiVersion: v1, kind: Node, metadata: {name: a}, spec: {taints: [{key: k, effect: NoSchedule}]}}
steps:
  - expect:
      warnings:
        - rule "flapping" asks for a ConditionHistory, and only the service has a past to tell
        - rule "recovered" asks for a RemovedTaint, and only the service has a past to tell
        - rule "old" asks for a DatedTaint, and only the service can date a taint with no timeAdded
---
name: one evaluation cannot tell the age of a taint that a rule adds
options: {once: true}
rules: |
  rule "old" when DatedTaint() then insertLogical(new Finding("old")); end
given:
  - {apiVersion: v1, kind: Node, metadata: {name: a}, spec: {unschedulable: true}}
steps:
  - expect: {warnings: [only the service can date a taint with no timeAdded]}
---
name: one evaluation can tell the age of a taint that has a timeAdded
options: {once: true}
rules: |
  rule "old" when DatedTaint() then insertLogical(new Finding("old")); end
given:
  - apiVersion: v1
    kind: Node
    metadata: {name: a}
    spec: {taints: [{key: k, effect: NoSchedule, timeAdded: "2025-12-31T23:00:00Z"}]}
steps:
  - expect: {warnings: []}
---
name: the service has a past, so it does not warn of a rule that asks for one
rules: |
  rule "recovered" when RemovedTaint() then insertLogical(new Finding("recovered")); end
given:
  - {apiVersion: v1, kind: Node, metadata: {name: a}}
steps:
  - expect: {warnings: []}
