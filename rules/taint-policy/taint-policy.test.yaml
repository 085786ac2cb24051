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
---
name: with its rules disabled a TaintPolicy does nothing, while a ClusterTaintPolicy still acts
given:
  - {apiVersion: taintwise/v1alpha1, kind: Settings, spec: {disabledRules: [add-taints-of-taint-policy, remove-taints-of-taint-policy]}}
  - apiVersion: policy.karmada.io/v1alpha1
    kind: ClusterTaintPolicy
    metadata: {name: karmada}
    spec:
      addOnConditions: [{conditionType: Bad, operator: In, statusValues: ["True"]}]
      removeOnConditions: [{conditionType: Bad, operator: In, statusValues: ["False"]}]
      taints: [{key: k, effect: NoSchedule}]
  - apiVersion: taintwise/v1alpha1
    kind: TaintPolicy
    metadata: {name: own}
    spec:
      targetKind: Cluster
      addOnConditions: [{conditionType: Bad, operator: In, statusValues: ["True"]}]
      removeOnConditions: [{conditionType: Bad, operator: In, statusValues: ["False"]}]
      taints: [{key: l, effect: NoSchedule}]
  - apiVersion: cluster.karmada.io/v1alpha1
    kind: ClusterList
    items:
      - {metadata: {name: bad}, status: {conditions: [{type: Ready, status: "True"}, {type: Bad, status: "True"}]}}
      - metadata: {name: good}
        spec: {taints: [{key: k, effect: NoSchedule}, {key: l, effect: NoSchedule}]}
        status: {conditions: [{type: Ready, status: "True"}, {type: Bad, status: "False"}]}
steps:
  - expect:
      taints: {Cluster/bad: ["k:NoSchedule"], Cluster/good: ["l:NoSchedule"]}
---
name: a policy that waits to remove one of its taints does not add the other
given:
  - apiVersion: taintwise/v1alpha1
    kind: TaintPolicy
    metadata: {name: p}
    spec:
      targetKind: Node
      addOnConditions: [{conditionType: Bad, operator: In, statusValues: ["True"]}]
      removeOnConditions: [{conditionType: Bad, operator: In, statusValues: ["False"]}]
      taints: [{key: k, effect: NoSchedule}, {key: l, effect: NoSchedule}]
      removeAfter: 5m
  - apiVersion: v1
    kind: NodeList
    items:
      - metadata: {name: a}
        spec: {taints: [{key: k, effect: NoSchedule}]}
        status: {conditions: [{type: Bad, status: "False"}]}
steps:
  - expect:
      added: []
      taints: {Node/a: ["k:NoSchedule"]}
---
name: of the policies that meet no target, only those of the folder go unremarked
rules: |
  rule "stand-in-for-the-folder"
  when
      ConditionPolicy(ref.name == "folder", $ref : ref)
  then
      insertLogical(new FolderPolicy($ref));
  end
given:
  - apiVersion: taintwise/v1alpha1
    kind: TaintPolicy
    metadata: {name: folder}
    spec: &own
      targetKind: Node
      addOnConditions: [{conditionType: Bad, operator: In, statusValues: ["True"]}]
      taints: [{key: k, effect: NoSchedule}]
  - {apiVersion: taintwise/v1alpha1, kind: TaintPolicy, metadata: {name: sent}, spec: *own}
  - apiVersion: policy.karmada.io/v1alpha1
    kind: ClusterTaintPolicy
    metadata: {name: folder}
    spec: &karmadas
      addOnConditions: [{conditionType: Bad, operator: In, statusValues: ["True"]}]
      taints: [{key: k, effect: NoSchedule}]
  - {apiVersion: policy.karmada.io/v1alpha1, kind: ClusterTaintPolicy, metadata: {name: sent}, spec: *karmadas}
steps:
  - expect:
      warnings: ["nothing to decide", "TaintPolicy/sent: the input has no Node",
        "ClusterTaintPolicy/sent: the input has no Cluster"]
