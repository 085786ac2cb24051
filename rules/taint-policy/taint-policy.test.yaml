name: a custom condition taints a node, and the descheduler evicts for it in the same answer
given:
  - apiVersion: taintwise/v1alpha1
    kind: TaintPolicy
    metadata: {name: p}
    spec:
      targetKind: Node
      addOnConditions: [{conditionType: Bad, operator: In, statusValues: ["True"]}]
      removeOnConditions: [{conditionType: Bad, operator: In, statusValues: ["False"]}]
      taints: [{key: k, effect: NoSchedule}]
      selector: {matchLabels: {pool: gpu}}
  - apiVersion: descheduler/v1alpha2
    kind: DeschedulerPolicy
    profiles:
      - name: taints
        plugins: {deschedule: {enabled: [RemovePodsViolatingNodeTaints]}}
        pluginConfig:
          - {name: RemovePodsViolatingNodeTaints}
  - {apiVersion: v1, kind: Node, metadata: {name: a, labels: {pool: gpu}}}
  - {apiVersion: v1, kind: Node, metadata: {name: b}, status: {conditions: [{type: Bad, status: "True"}]}}
  - apiVersion: v1
    kind: Pod
    metadata: {name: p, ownerReferences: [{kind: ReplicaSet, name: web, uid: web}]}
    spec: {nodeName: a}
  - apiVersion: v1
    kind: Pod
    metadata: {name: q, ownerReferences: [{kind: ReplicaSet, name: web, uid: web}]}
    spec: {nodeName: b}
steps:
  - at: 1m
    condition: {Node/a: Bad=True}
    expect:
      added: [{target: Node/a, policy: TaintPolicy/p, by: taintwise}]
      evicted: [{workload: Pod/default/p, by: descheduler}]
      warnings: []
  - at: 2m
    condition: {Node/a: Bad=False}
    expect:
      added: []
      evicted: []
---
name: a policy for clusters leaves nodes alone
given:
  - apiVersion: taintwise/v1alpha1
    kind: TaintPolicy
    metadata: {name: p}
    spec:
      targetKind: Cluster
      addOnConditions: [{conditionType: Bad, operator: In, statusValues: ["True"]}]
      removeOnConditions: [{conditionType: Bad, operator: In, statusValues: ["False"]}]
      taints: [{key: k, effect: NoSchedule}]
  - {apiVersion: v1, kind: Node, metadata: {name: a}, status: {conditions: [{type: Bad, status: "True"}]}}
steps:
  - expect:
      added: []
      warnings: [the input has no Cluster]
