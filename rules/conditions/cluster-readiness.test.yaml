name: a cluster's taints follow its Ready condition
given:
  - {apiVersion: cluster.karmada.io/v1alpha1, kind: Cluster, metadata: {name: c}}
  - apiVersion: cluster.karmada.io/v1alpha1
    kind: Cluster
    metadata: {name: well}
    status: {conditions: [{type: Ready, status: "True"}]}
steps:
  - expect:
      taints:
        Cluster/c: ["cluster.karmada.io/not-ready:NoSchedule"]
        Cluster/well: []
  - condition: {Cluster/c: Ready=Unknown}
    expect:
      taints:
        Cluster/c: ["cluster.karmada.io/unreachable:NoSchedule"]
  - condition: {Cluster/c: Ready=False}
    expect:
      taints:
        Cluster/c: ["cluster.karmada.io/not-ready:NoSchedule"]
  - condition: {Cluster/c: Ready=True}
    expect:
      taints:
        Cluster/c: []
---
name: with no Ready condition the unreachable taint is left alone
given:
  - apiVersion: cluster.karmada.io/v1alpha1
    kind: Cluster
    metadata: {name: c}
    spec: {taints: [{key: cluster.karmada.io/unreachable, effect: NoSchedule}]}
steps:
  - expect:
      taints:
        Cluster/c: ["cluster.karmada.io/unreachable:NoSchedule", "cluster.karmada.io/not-ready:NoSchedule"]
