name: a policy on a stock controller's taint is warned of, and one on another effect is not
options: {enforce: [taints]}
given:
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
  - apiVersion: policy.karmada.io/v1alpha1
    kind: ClusterTaintPolicy
    metadata: {name: fights}
    spec:
      addOnConditions: [{conditionType: Slow, operator: In, statusValues: ["True"]}]
      taints: [{key: cluster.karmada.io/not-ready, effect: NoSchedule}]
steps:
  - expect:
      warnings: []
