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
---
name: only the policy's own NoSchedule taint drains, and only a target of its kind
given:
  - apiVersion: taintwise/v1alpha1
    kind: TaintPolicy
    metadata: {name: p}
    spec:
      targetKind: Node
      addOnConditions: [{conditionType: Bad, operator: In, statusValues: ["True"]}]
      taints: [{key: k, effect: NoSchedule}, {key: k, effect: PreferNoSchedule}]
      evictAfter: 0s
  - apiVersion: v1
    kind: NodeList
    items:
      - {metadata: {name: a}, spec: {taints: [{key: k, effect: NoSchedule}]}}
      - {metadata: {name: preferred}, spec: {taints: [{key: k, effect: PreferNoSchedule}]}}
      - {metadata: {name: foreign}, spec: {taints: [{key: l, effect: NoSchedule}]}}
  - apiVersion: cluster.karmada.io/v1alpha1
    kind: ClusterList
    items:
      - metadata: {name: c}
        spec: {taints: [{key: k, effect: NoSchedule}]}
        status: {conditions: [{type: Ready, status: "True"}]}
  - apiVersion: v1
    kind: PodList
    items:
      - metadata: {name: p, ownerReferences: &web [{kind: ReplicaSet, name: web, uid: web, controller: true}]}
        spec: {nodeName: a}
      - {metadata: {name: q, ownerReferences: *web}, spec: {nodeName: preferred}}
      - {metadata: {name: r, ownerReferences: *web}, spec: {nodeName: foreign}}
  - apiVersion: work.karmada.io/v1alpha2
    kind: ResourceBindingList
    items:
      - {metadata: {name: web}, spec: {clusters: [{name: c}]}}
steps:
  - expect:
      evicted: [Pod/default/p]
---
name: finished, terminating and static pods stay out of a drain, and tolerating another taint is no help
given:
  - apiVersion: taintwise/v1alpha1
    kind: TaintPolicy
    metadata: {name: p}
    spec:
      targetKind: Node
      addOnConditions: [{conditionType: Bad, operator: In, statusValues: ["True"]}]
      taints: [{key: k, effect: NoSchedule}]
      evictAfter: 0s
  - apiVersion: v1
    kind: NodeList
    items:
      - {metadata: {name: a}, spec: {taints: [{key: k, effect: NoSchedule}, {key: l, effect: NoSchedule}]}}
  - apiVersion: v1
    kind: PodList
    items:
      - metadata: {name: p, ownerReferences: &web [{kind: ReplicaSet, name: web, uid: web, controller: true}]}
        spec: {nodeName: a, tolerations: [{key: l, operator: Exists}]}
      - {metadata: {name: done, ownerReferences: *web}, spec: {nodeName: a}, status: {phase: Succeeded}}
      - metadata: {name: leaving, deletionTimestamp: "2026-01-01T00:00:00Z", ownerReferences: *web}
        spec: {nodeName: a}
      - metadata: {name: static, annotations: {kubernetes.io/config.mirror: x}, ownerReferences: [{kind: Node, name: a, uid: a, controller: true}]}
        spec: {nodeName: a}
steps:
  - expect:
      evicted: [Pod/default/p]
      kept: []
      held: []
---
name: a binding leaves a draining cluster unless it tolerates that very taint or is being deleted
given:
  - apiVersion: taintwise/v1alpha1
    kind: TaintPolicy
    metadata: {name: p}
    spec:
      targetKind: Cluster
      addOnConditions: [{conditionType: Bad, operator: In, statusValues: ["True"]}]
      taints: [{key: k, effect: NoSchedule}]
      evictAfter: 0s
  - apiVersion: cluster.karmada.io/v1alpha1
    kind: ClusterList
    items:
      - metadata: {name: c}
        spec: {taints: [{key: k, effect: NoSchedule}, {key: l, effect: NoSchedule}]}
        status: {conditions: [{type: Ready, status: "True"}]}
      - {metadata: {name: healthy}, status: {conditions: [{type: Ready, status: "True"}]}}
  - apiVersion: work.karmada.io/v1alpha2
    kind: ResourceBindingList
    items:
      - {metadata: {name: plain}, spec: {clusters: [{name: c}]}}
      - metadata: {name: tolerant}
        spec: {clusters: [{name: c}], placement: {clusterTolerations: [{key: k, operator: Exists}]}}
      - metadata: {name: tolerates-other}
        spec: {clusters: [{name: c}], placement: {clusterTolerations: [{key: l, operator: Exists}]}}
      - {metadata: {name: leaving, deletionTimestamp: "2026-01-01T00:00:00Z"}, spec: {clusters: [{name: c}]}}
      - {metadata: {name: elsewhere}, spec: {clusters: [{name: healthy}]}}
steps:
  - expect:
      evicted: [ResourceBinding/default/plain, ResourceBinding/default/tolerates-other]
