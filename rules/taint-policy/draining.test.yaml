name: evictAfter drains a node under a NoSchedule taint, and a guard binds it
given:
  - apiVersion: taintwise/v1alpha1
    kind: TaintPolicy
    metadata: {name: broken}
    spec:
      targetKind: Node
      addOnConditions: [{conditionType: Broken, operator: In, statusValues: ["True"]}]
      removeOnConditions: [{conditionType: Broken, operator: In, statusValues: ["False"]}]
      taints: [{key: broken, effect: NoSchedule}]
      evictAfter: 5m
  - {apiVersion: taintwise/v1alpha1, kind: EvictionGuard, metadata: {name: g}, spec: {maxEvictions: 1, per: 1h}}
  - {apiVersion: v1, kind: Node, metadata: {name: a}}
  - apiVersion: v1
    kind: PodList
    items:
      - metadata: {name: p, ownerReferences: &web [{kind: ReplicaSet, name: web, uid: web, controller: true}]}
        spec: {nodeName: a}
      - {metadata: {name: q, ownerReferences: *web}, spec: {nodeName: a}}
      - metadata: {name: tolerant, ownerReferences: *web}
        spec: {nodeName: a, tolerations: [{key: broken, operator: Exists}]}
      - metadata: {name: agent, ownerReferences: [{kind: DaemonSet, name: agent, uid: agent, controller: true}]}
        spec: {nodeName: a}
      - {metadata: {name: bare}, spec: {nodeName: a}}
steps:
  - at: 1m
    condition: {Node/a: Broken=True}
  - at: 5m59s
    expect: {evicted: []}
  - at: 6m
    expect:
      evicted: [{workload: Pod/default/p, by: taintwise, policy: TaintPolicy/broken}]
      held: [{workload: Pod/default/q, advisory: false}]
      kept: [Pod/default/bare]
  - condition: {Node/a: Broken=False}
    expect: {evicted: [], held: [], kept: []}
---
name: it drains a cluster too, but only one that the policy selects
given:
  - apiVersion: taintwise/v1alpha1
    kind: TaintPolicy
    metadata: {name: broken}
    spec:
      targetKind: Cluster
      selector: {matchLabels: {tier: edge}}
      addOnConditions: [{conditionType: Broken, operator: In, statusValues: ["True"]}]
      taints: [{key: broken, effect: NoSchedule}]
      evictAfter: 0s
  - apiVersion: cluster.karmada.io/v1alpha1
    kind: ClusterList
    items:
      - {metadata: {name: edge, labels: {tier: edge}}, spec: &tainted {taints: [{key: broken, effect: NoSchedule}]}}
      - {metadata: {name: core}, spec: *tainted}
  - apiVersion: work.karmada.io/v1alpha2
    kind: ResourceBinding
    metadata: {name: web}
    spec: {clusters: [{name: edge}, {name: core}]}
steps:
  - expect: {evicted: [{workload: ResourceBinding/default/web, target: Cluster/edge, purgeMode: Gracefully}]}
