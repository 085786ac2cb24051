name: a cluster that is not ready has no NoExecute taint until a policy adds one
given:
  - apiVersion: cluster.karmada.io/v1alpha1
    kind: Cluster
    metadata: {name: c}
    status: {conditions: [{type: Ready, status: "True"}]}
steps:
  - expect:
      why:
        Cluster/c: [has no taint]
  - condition: {Cluster/c: Ready=False}
    expect:
      why:
        Cluster/c: [no policy adds one]
  - apply:
      - apiVersion: policy.karmada.io/v1alpha1
        kind: ClusterTaintPolicy
        metadata: {name: p}
        spec:
          addOnConditions: [{conditionType: Ready, operator: In, statusValues: ["False"]}]
          taints: [{key: k, effect: NoExecute}]
    expect:
      why:
        Cluster/c: []
---
name: a fight over a taint names both policies and the winner
given:
  - apiVersion: cluster.karmada.io/v1alpha1
    kind: Cluster
    metadata: {name: c}
    spec: {taints: [{key: j, effect: NoSchedule}]}
    status: {conditions: [{type: Ready, status: "True"}]}
  - apiVersion: policy.karmada.io/v1alpha1
    kind: ClusterTaintPolicy
    metadata: {name: adder}
    spec:
      addOnConditions: [{conditionType: Ready, operator: In, statusValues: ["True"]}]
      taints: [{key: k, effect: NoSchedule}]
steps:
  - expect:
      why:
        Cluster/c: []
  - apply:
      - apiVersion: policy.karmada.io/v1alpha1
        kind: ClusterTaintPolicy
        metadata: {name: remover}
        spec:
          removeOnConditions: [{conditionType: Ready, operator: In, statusValues: ["True"]}]
          taints: [{key: k, effect: NoSchedule}]
    expect:
      why:
        Cluster/c: ["ClusterTaintPolicy/adder adds k:NoSchedule on Cluster/c, and ClusterTaintPolicy/remover removes it; ClusterTaintPolicy/remover acts last"]
---
name: a cluster is said to be failed by its own Ready condition and its own taints alone
given:
  - apiVersion: cluster.karmada.io/v1alpha1
    kind: ClusterList
    items:
      - metadata: {name: well}
        status: {conditions: [{type: Ready, status: "True"}, {type: Slow, status: "False"}]}
      - {metadata: {name: down}, status: &down {conditions: [{type: Ready, status: "False"}]}}
      - {metadata: {name: drained}, spec: {taints: [{key: k, effect: NoExecute}]}, status: *down}
  - apiVersion: policy.karmada.io/v1alpha1
    kind: ClusterTaintPolicy
    metadata: {name: remover}
    spec:
      targetClusters: {clusterNames: [down]}
      removeOnConditions: [{conditionType: Ready, operator: In, statusValues: ["False"]}]
      taints: [{key: k, effect: NoExecute}]
steps:
  - expect:
      why:
        Cluster/well: [Cluster/well has no taint]
        Cluster/down: [Cluster/down has Ready=False]
        Cluster/drained: []
---
name: a fight is between two policies over one taint on one target
given:
  - apiVersion: cluster.karmada.io/v1alpha1
    kind: ClusterList
    items:
      - metadata: {name: c}
        spec: &carried {taints: [{key: j, effect: NoSchedule}, {key: x, effect: NoSchedule}]}
        status: &ready {conditions: [{type: Ready, status: "True"}]}
      - {metadata: {name: d}, spec: *carried, status: *ready}
      - {metadata: {name: e}, spec: *carried, status: *ready}
  - apiVersion: policy.karmada.io/v1alpha1
    kind: ClusterTaintPolicyList
    items:
      - metadata: {name: p1}
        spec:
          targetClusters: {clusterNames: [c, d]}
          addOnConditions: &up [{conditionType: Ready, operator: In, statusValues: ["True"]}]
          taints: &k [{key: k, effect: NoSchedule}]
      - {metadata: {name: p2}, spec: {targetClusters: {clusterNames: [c]}, removeOnConditions: *up, taints: *k}}
      - {metadata: {name: p3}, spec: {targetClusters: {clusterNames: [e]}, removeOnConditions: *up, taints: *k}}
      - {metadata: {name: p4}, spec: {removeOnConditions: *up, taints: [{key: j, effect: NoSchedule}]}}
steps:
  - expect:
      why:
        Cluster/c: ["ClusterTaintPolicy/p1 adds k:NoSchedule on Cluster/c, and ClusterTaintPolicy/p2 removes it"]
        Cluster/d: []
        Cluster/e: [does not select Cluster/e]
---
name: a workload on a cluster that is not in the input is not told that the cluster has no taint
given:
  - {apiVersion: cluster.karmada.io/v1alpha1, kind: Cluster, metadata: {name: c}, status: {conditions: [{type: Ready, status: "True"}]}}
  - apiVersion: work.karmada.io/v1alpha2
    kind: ResourceBinding
    metadata: {name: w, annotations: {policy.karmada.io/applied-placement: "{}"}}
    spec: {clusters: [{name: c}, {name: absent}], placement: {}}
steps:
  - expect: {why: {ResourceBinding/default/w: [Cluster/c has no taint]}}
---
name: a policy that removes a taint which the cluster still carries is in no fight
options: {once: true}
given:
  - apiVersion: cluster.karmada.io/v1alpha1
    kind: Cluster
    metadata: {name: c}
    spec: {taints: [{key: j, effect: NoSchedule}, {key: k, effect: NoSchedule}]}
    status: {conditions: [{type: Ready, status: "True"}]}
  - apiVersion: policy.karmada.io/v1alpha1
    kind: ClusterTaintPolicy
    metadata: {name: remover}
    spec:
      removeOnConditions: [{conditionType: Ready, operator: In, statusValues: ["True"]}]
      taints: [{key: k, effect: NoSchedule}]
steps:
  - expect: {removed: [Cluster/c], why: {Cluster/c: []}}
