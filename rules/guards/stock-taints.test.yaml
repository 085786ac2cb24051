name: a policy on a stock controller's taint is warned of, and one on another effect is not
options: {enforce: [taints]}
given:
  - {apiVersion: cluster.karmada.io/v1alpha1, kind: Cluster, metadata: {name: east}}
  - apiVersion: policy.karmada.io/v1alpha1
    kind: ClusterTaintPolicy
    metadata: {name: fights}
    spec:
      addOnConditions: [{conditionType: Slow, operator: In, statusValues: ["True"]}]
      taints: [{key: cluster.karmada.io/not-ready, effect: NoSchedule}]
  - apiVersion: policy.karmada.io/v1alpha1
    kind: ClusterTaintPolicy
    metadata: {name: apart}
    spec:
      addOnConditions: [{conditionType: Slow, operator: In, statusValues: ["True"]}]
      taints: [{key: cluster.karmada.io/not-ready, effect: NoExecute}]
steps:
  - expect:
      warnings: ["ClusterTaintPolicy/fights: spec.taints: would fight a stock controller"]
---
name: with condition-taints, there is nobody to fight
options: {enforce: [taints, condition-taints]}
given:
  - {apiVersion: cluster.karmada.io/v1alpha1, kind: Cluster, metadata: {name: east}}
  - apiVersion: policy.karmada.io/v1alpha1
    kind: ClusterTaintPolicy
    metadata: {name: fights}
    spec:
      addOnConditions: [{conditionType: Slow, operator: In, statusValues: ["True"]}]
      taints: [{key: cluster.karmada.io/not-ready, effect: NoSchedule}]
steps:
  - expect:
      warnings: []
---
name: a target is warned of while something other than the stock controller wishes for such a taint on it
options: {enforce: [taints]}
given:
  - {apiVersion: v1, kind: Node, metadata: {name: slow}, status: {conditions: [{type: Slow, status: "True"}]}}
  - {apiVersion: v1, kind: Node, metadata: {name: full}, status: {conditions: [{type: DiskPressure, status: "True"}]}}
  - apiVersion: taintwise/v1alpha1
    kind: TaintPolicy
    metadata: {name: fights}
    spec:
      targetKind: Node
      addOnConditions: [{conditionType: Slow, operator: In, statusValues: ["True"]}]
      taints: [{key: node.kubernetes.io/disk-pressure, effect: NoSchedule}]
steps:
  - expect:
      warnings: ["TaintPolicy/fights: spec.taints: would fight", "Node/slow: spec.taints: a rule would fight"]
---
name: a node's stock taint on a cluster is nobody's to fight over
options: {enforce: [taints]}
given:
  - apiVersion: cluster.karmada.io/v1alpha1
    kind: Cluster
    metadata: {name: east}
    status: {conditions: [{type: Ready, status: "True"}]}
  - apiVersion: taintwise/v1alpha1
    kind: TaintPolicy
    metadata: {name: p}
    spec:
      targetKind: Cluster
      addOnConditions: [{conditionType: Ready, operator: In, statusValues: ["True"]}]
      taints: [{key: node.kubernetes.io/disk-pressure, effect: NoSchedule}]
steps:
  - expect: {added: [Cluster/east], warnings: []}
---
name: with condition-taints, no target is warned of either
options: {enforce: [taints, condition-taints]}
given:
  - {apiVersion: v1, kind: Node, metadata: {name: slow}, status: {conditions: [{type: Slow, status: "True"}]}}
  - apiVersion: taintwise/v1alpha1
    kind: TaintPolicy
    metadata: {name: p}
    spec:
      targetKind: Node
      addOnConditions: [{conditionType: Slow, operator: In, statusValues: ["True"]}]
      taints: [{key: node.kubernetes.io/disk-pressure, effect: NoSchedule}]
steps:
  - expect: {added: [Node/slow], warnings: []}
---
name: while nothing is enforced, nothing is written and so nobody fights
given:
  - {apiVersion: v1, kind: Node, metadata: {name: slow}, status: {conditions: [{type: Slow, status: "True"}]}}
  - apiVersion: taintwise/v1alpha1
    kind: TaintPolicy
    metadata: {name: p}
    spec:
      targetKind: Node
      addOnConditions: [{conditionType: Slow, operator: In, statusValues: ["True"]}]
      taints: [{key: node.kubernetes.io/disk-pressure, effect: NoSchedule}]
steps:
  - expect: {added: [Node/slow], warnings: []}
