name: a policy that came close says which part failed
given:
  - apiVersion: cluster.karmada.io/v1alpha1
    kind: Cluster
    metadata: {name: c}
    spec: {taints: [{key: j, effect: NoSchedule}]}
    status: {conditions: [{type: Ready, status: "True"}]}
  - apiVersion: policy.karmada.io/v1alpha1
    kind: ClusterTaintPolicy
    metadata: {name: elsewhere}
    spec:
      targetClusters: {clusterNames: [d]}
      addOnConditions: [{conditionType: Ready, operator: In, statusValues: ["True"]}]
      taints: [{key: k, effect: NoSchedule}]
  - apiVersion: policy.karmada.io/v1alpha1
    kind: ClusterTaintPolicy
    metadata: {name: far-off}
    spec:
      targetClusters: {clusterNames: [d]}
      addOnConditions: [{conditionType: Ready, operator: In, statusValues: ["False"]}]
      taints: [{key: k, effect: NoSchedule}]
  - apiVersion: policy.karmada.io/v1alpha1
    kind: ClusterTaintPolicy
    metadata: {name: waiting}
    spec:
      addOnConditions: [{conditionType: Ready, operator: In, statusValues: ["False"]}]
      taints: [{key: k, effect: NoSchedule}]
  - apiVersion: policy.karmada.io/v1alpha1
    kind: ClusterTaintPolicy
    metadata: {name: deaf}
    spec:
      addOnConditions: [{conditionType: Network, operator: In, statusValues: ["False"]}]
      taints: [{key: k, effect: NoSchedule}]
  - apiVersion: taintwise/v1alpha1
    kind: TaintPolicy
    metadata: {name: p}
    spec:
      targetKind: Cluster
      addOnConditions: [{conditionType: Ready, operator: In, statusValues: ["True"]}]
      taints: [{key: k, effect: NoSchedule}]
      selector: {matchLabels: {tier: edge}}
steps:
  - expect:
      why:
        Cluster/c: [not among clusterNames, and Ready is True, reports no Network condition, do not match its selector]
---
name: a policy is explained by the cluster that is asked about, not by its neighbour
given:
  - apiVersion: cluster.karmada.io/v1alpha1
    kind: ClusterList
    items:
      - metadata: {name: c, labels: {tier: core}}
        spec: &marked {taints: [{key: j, effect: NoSchedule}]}
        status: {conditions: [{type: Ready, status: "True"}, {type: Slow, status: "True"}, {type: Full, status: "False"}]}
      - metadata: {name: d, labels: {tier: edge}}
        spec: *marked
        status: {conditions: [{type: Ready, status: "True"}, {type: Slow, status: "True"}, {type: Full, status: "True"}]}
  - apiVersion: policy.karmada.io/v1alpha1
    kind: ClusterTaintPolicyList
    items:
      - metadata: {name: close}
        spec:
          targetClusters: {clusterNames: [d]}
          addOnConditions: &slow [{conditionType: Slow, operator: In, statusValues: ["True"]}]
          taints: &taints [{key: k, effect: NoSchedule}]
      - metadata: {name: far-off}
        spec:
          targetClusters: {clusterNames: [d]}
          addOnConditions: &full [{conditionType: Full, operator: In, statusValues: ["True"]}]
          taints: *taints
      - metadata: {name: deaf}
        spec:
          targetClusters: {clusterNames: [d]}
          addOnConditions: [{conditionType: Network, operator: In, statusValues: ["False"]}]
          taints: *taints
      - {metadata: {name: waiting}, spec: {addOnConditions: *full, taints: *taints}}
  - apiVersion: taintwise/v1alpha1
    kind: TaintPolicyList
    items:
      - metadata: {name: close}
        spec: {targetKind: Cluster, selector: &edge {matchLabels: {tier: edge}}, addOnConditions: *slow, taints: *taints}
      - {metadata: {name: far-off}, spec: {targetKind: Cluster, selector: *edge, addOnConditions: *full, taints: *taints}}
      - {metadata: {name: nodes}, spec: {targetKind: Node, addOnConditions: *slow, taints: *taints}}
steps:
  - expect:
      why:
        Cluster/c:
          - "ClusterTaintPolicy/close would add [k:NoSchedule], but does not select Cluster/c"
          - "TaintPolicy/close would add [k:NoSchedule], but the labels of Cluster/c do not match"
          - ClusterTaintPolicy/waiting selects Cluster/c
        Cluster/d: [ClusterTaintPolicy/deaf selects Cluster/d]
