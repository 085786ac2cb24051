name: the first matching toleration counts, from when the pod was scheduled
given:
  - {apiVersion: v1, kind: Node, metadata: {name: a}, spec: {taints: [{key: k, effect: NoExecute}]}}
  - apiVersion: v1
    kind: Pod
    metadata: {name: short}
    spec:
      nodeName: a
      tolerations: [{key: k, operator: Exists, effect: NoExecute, tolerationSeconds: 60}, {key: k, operator: Exists, effect: NoExecute}]
  - apiVersion: v1
    kind: Pod
    metadata: {name: endless}
    spec:
      nodeName: a
      tolerations: [{key: k, operator: Exists, effect: NoExecute}, {key: k, operator: Exists, effect: NoExecute, tolerationSeconds: 60}]
  - apiVersion: v1
    kind: Pod
    metadata: {name: late}
    spec: {nodeName: a, tolerations: [{key: k, operator: Exists, effect: NoExecute, tolerationSeconds: 60}]}
    status: {startTime: "2026-01-01T00:00:30Z"}
steps:
  - expect:
      coming: [{workload: Pod/default/short, at: 60s}, {workload: Pod/default/late, at: 90s}]
---
name: a binding is judged by its applied placement, unless it is being deleted
given:
  - apiVersion: cluster.karmada.io/v1alpha1
    kind: Cluster
    metadata: {name: c}
    spec: {taints: [{key: k, effect: NoExecute}]}
    status: {conditions: [{type: Ready, status: "True"}]}
  - apiVersion: work.karmada.io/v1alpha2
    kind: ResourceBinding
    metadata: {name: w, annotations: {policy.karmada.io/applied-placement: '{}'}}
    spec: {clusters: [{name: c}], placement: {clusterTolerations: [{key: k, operator: Exists, effect: NoExecute}]}}
  - apiVersion: work.karmada.io/v1alpha2
    kind: ResourceBinding
    metadata: {name: leaving, annotations: {policy.karmada.io/applied-placement: '{}'}, deletionTimestamp: "2026-01-01T00:00:00Z"}
    spec: {clusters: [{name: c}], placement: {}}
steps:
  - expect:
      evicted: [ResourceBinding/default/w]
---
name: each taint picks its own toleration, past those that do not match it
given:
  - {apiVersion: v1, kind: Node, metadata: {name: a}, spec: {taints: [{key: j, effect: NoExecute}, {key: k, effect: NoExecute}]}}
  - apiVersion: v1
    kind: Pod
    metadata: {name: p}
    spec:
      nodeName: a
      tolerations:
        - {key: absent, operator: Exists, effect: NoExecute, tolerationSeconds: 10}
        - {key: j, operator: Exists, effect: NoExecute}
        - {key: k, operator: Exists, effect: NoExecute, tolerationSeconds: 60}
steps:
  - expect:
      coming: [{workload: Pod/default/p, taint: "k:NoExecute", at: 60s}]
