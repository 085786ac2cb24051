name: the first add decides the value
given:
  - apiVersion: cluster.karmada.io/v1alpha1
    kind: Cluster
    metadata: {name: c}
    spec: {taints: [{key: k, value: "given", effect: NoSchedule}]}
    status: {conditions: [{type: Ready, status: "True"}]}
  - apiVersion: policy.karmada.io/v1alpha1
    kind: ClusterTaintPolicy
    metadata: {name: a}
    spec:
      addOnConditions: [{conditionType: Ready, operator: In, statusValues: ["True"]}]
      taints: [{key: k, value: "policy", effect: NoSchedule}]
steps:
  - expect:
      taints:
        Cluster/c: ["k=given:NoSchedule"]
---
name: an add after a remove gives a new value, but no new countdown
given:
  - apiVersion: cluster.karmada.io/v1alpha1
    kind: Cluster
    metadata: {name: c}
    spec: {taints: [{key: k, value: "given", effect: NoExecute}]}
    status: {conditions: [{type: Ready, status: "True"}]}
  - apiVersion: work.karmada.io/v1alpha2
    kind: ResourceBinding
    metadata: {name: w, annotations: {policy.karmada.io/applied-placement: '{"clusterTolerations":[{"operator":"Exists","tolerationSeconds":300}]}'}}
    spec: {clusters: [{name: c}], placement: {}}
steps:
  - at: 1m
    apply:
      - apiVersion: policy.karmada.io/v1alpha1
        kind: ClusterTaintPolicy
        metadata: {name: a}
        spec:
          removeOnConditions: [{conditionType: Ready, operator: In, statusValues: ["True"]}]
          taints: [{key: k, effect: NoExecute}]
      - apiVersion: policy.karmada.io/v1alpha1
        kind: ClusterTaintPolicy
        metadata: {name: b}
        spec:
          addOnConditions: [{conditionType: Ready, operator: In, statusValues: ["True"]}]
          taints: [{key: k, value: "new", effect: NoExecute}]
    expect:
      taints:
        Cluster/c: ["k=new:NoExecute"]
      coming: [{workload: ResourceBinding/default/w, at: 5m}]
---
name: a remove on one target leaves the same taint on another
given:
  - &cluster
    apiVersion: cluster.karmada.io/v1alpha1
    kind: Cluster
    metadata: {name: well}
    spec: {taints: [{key: cluster.karmada.io/not-ready, value: given, effect: NoSchedule}]}
    status: {conditions: [{type: Ready, status: "True"}]}
  - {<<: *cluster, metadata: {name: ill}, status: {conditions: [{type: Ready, status: "False"}]}}
steps:
  - expect:
      taints:
        Cluster/well: []
        Cluster/ill: ["cluster.karmada.io/not-ready=given:NoSchedule"]
