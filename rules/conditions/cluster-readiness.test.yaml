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
---
name: no other condition stands in for Ready
given:
  - &silent
    apiVersion: cluster.karmada.io/v1alpha1
    kind: Cluster
    metadata: {name: bare}
    status: {conditions: [{type: CompleteAPIEnablements, status: "True"}]}
  - <<: *silent
    metadata: {name: tainted}
    spec:
      taints:
        - {key: cluster.karmada.io/not-ready, value: old, effect: NoSchedule}
        - {key: cluster.karmada.io/unreachable, effect: NoSchedule}
steps:
  - expect:
      added: [{target: Cluster/bare, taint: "cluster.karmada.io/not-ready:NoSchedule"}]
      removed: []
      taints:
        Cluster/tainted: ["cluster.karmada.io/not-ready=old:NoSchedule", "cluster.karmada.io/unreachable:NoSchedule"]
---
name: Ready=True leaves Karmada's keys alone under NoExecute, and on a node
given:
  - apiVersion: cluster.karmada.io/v1alpha1
    kind: Cluster
    metadata: {name: c}
    spec: {taints: [{key: cluster.karmada.io/not-ready, effect: NoExecute}, {key: cluster.karmada.io/unreachable, effect: NoExecute}]}
    status: {conditions: [{type: Ready, status: "True"}]}
  - apiVersion: v1
    kind: Node
    metadata: {name: a}
    spec: {taints: [{key: cluster.karmada.io/not-ready, effect: NoSchedule}, {key: cluster.karmada.io/unreachable, effect: NoSchedule}]}
    status: {conditions: [{type: Ready, status: "True"}]}
steps:
  - expect:
      removed: []
