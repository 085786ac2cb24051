name: a timed toleration loops once for each application, until a NoSchedule taint is added
given:
  - {apiVersion: v1, kind: Node, metadata: {name: a}}
  - {apiVersion: v1, kind: Node, metadata: {name: b}}
  - apiVersion: v1
    kind: Pod
    metadata: {name: one, ownerReferences: [{kind: ReplicaSet, name: web}]}
    spec: {nodeName: a, tolerations: [{key: k, operator: Exists, effect: NoExecute, tolerationSeconds: 20}]}
  - apiVersion: v1
    kind: Pod
    metadata: {name: two, ownerReferences: [{kind: ReplicaSet, name: web}]}
    spec: {nodeName: b, tolerations: [{key: k, operator: Exists, effect: NoExecute, tolerationSeconds: 20}]}
  - apiVersion: v1
    kind: Pod
    metadata: {name: bare}
    spec: {nodeName: a, tolerations: [{key: k, operator: Exists, effect: NoExecute, tolerationSeconds: 20}]}
steps:
  - {taint: {"Node[]": "k:NoExecute"}, expect: {warnings: [can go back to Node/a and be evicted again every 20s]}}
  - {taint: {"Node[]": "k:NoSchedule"}, expect: {warnings: []}}
---
name: a pod loops on its own node if it tolerates all that blocks there, whatever other nodes carry
given:
  - {apiVersion: v1, kind: Node, metadata: {name: a}, spec: {taints: [{key: k, effect: NoExecute}]}}
  - apiVersion: v1
    kind: Node
    metadata: {name: b}
    spec: {taints: [{key: k, effect: NoExecute}, {key: pool, effect: NoSchedule}, {key: soft, effect: PreferNoSchedule}]}
  - {apiVersion: v1, kind: Node, metadata: {name: c}, spec: {taints: [{key: k, effect: NoSchedule}]}}
  - apiVersion: v1
    kind: Pod
    metadata: {name: returns, ownerReferences: [{kind: ReplicaSet, name: returns}]}
    spec:
      nodeName: b
      tolerations: [{key: k, operator: Exists, effect: NoExecute, tolerationSeconds: 20}, {key: pool, operator: Exists}]
  - apiVersion: v1
    kind: Pod
    metadata: {name: kept-off, ownerReferences: [{kind: ReplicaSet, name: kept-off}]}
    spec: {nodeName: b, tolerations: [{key: k, operator: Exists, effect: NoExecute, tolerationSeconds: 30}]}
steps:
  - expect:
      warnings: ["ReplicaSet/default/returns: tolerations: its pods can go back to Node/b and be evicted again every 20s"]
---
name: each application gets a warning for each taint that it tolerates for a time
given:
  - apiVersion: v1
    kind: Node
    metadata: {name: a}
    spec: {taints: [{key: k, effect: NoExecute}, {key: endless, effect: NoExecute}]}
  - {apiVersion: v1, kind: Node, metadata: {name: b}, spec: {taints: [{key: j, effect: NoExecute}]}}
  - &pod
    apiVersion: v1
    kind: Pod
    metadata: {name: web-1, ownerReferences: [{kind: ReplicaSet, name: web}]}
    spec:
      nodeName: a
      tolerations: &timed [{key: endless, operator: Exists}, {operator: Exists, effect: NoExecute, tolerationSeconds: 20}]
  - <<: *pod
    metadata: {name: web-2, ownerReferences: [{kind: ReplicaSet, name: web}]}
    spec: {nodeName: b, tolerations: *timed}
  - <<: *pod
    metadata: {name: api-1, ownerReferences: [{kind: ReplicaSet, name: api}]}
    spec: {nodeName: c, tolerations: *timed}
  - {apiVersion: v1, kind: Node, metadata: {name: c}, spec: {taints: [{key: k, effect: NoExecute}]}}
steps:
  - expect:
      warnings:
        - "ReplicaSet/default/web: tolerations: its pods can go back to Node/a"
        - "ReplicaSet/default/web: tolerations: its pods can go back to Node/b"
        - "ReplicaSet/default/api: tolerations: its pods can go back to Node/c"
---
name: pods of a DaemonSet or a node, and those that have ended or are ending, get no warning of a loop
given:
  - {apiVersion: v1, kind: Node, metadata: {name: a}, spec: {taints: [{key: k, effect: NoExecute}]}}
  - &pod
    apiVersion: v1
    kind: Pod
    metadata: {name: daemon, ownerReferences: [{kind: DaemonSet, name: agent}]}
    spec: {nodeName: a, tolerations: [{key: k, operator: Exists, effect: NoExecute, tolerationSeconds: 20}]}
  - {<<: *pod, metadata: {name: static, ownerReferences: [{kind: Node, name: a}]}}
  - {<<: *pod, metadata: {name: done, ownerReferences: [{kind: Job, name: once}]}, status: {phase: Succeeded}}
  - <<: *pod
    metadata: {name: ending, ownerReferences: [{kind: ReplicaSet, name: web}], deletionTimestamp: "2026-01-01T00:00:00Z"}
steps:
  - expect:
      warnings: []
---
name: of the workloads that tolerate a taint, only a pod on a countdown needs a new placement
given:
  - {apiVersion: v1, kind: Node, metadata: {name: a}, spec: {taints: [{key: k, effect: NoExecute}]}}
  - apiVersion: cluster.karmada.io/v1alpha1
    kind: Cluster
    metadata: {name: c}
    spec: {taints: [{key: k, effect: NoExecute}]}
    status: {conditions: [{type: Ready, status: "True"}]}
  - {apiVersion: v1, kind: Pod, metadata: {name: endless}, spec: {nodeName: a, tolerations: [{key: k, operator: Exists}]}}
  - apiVersion: v1
    kind: Pod
    metadata: {name: timed}
    spec: {nodeName: a, tolerations: [{key: k, operator: Exists, effect: NoExecute, tolerationSeconds: 20}]}
  - apiVersion: work.karmada.io/v1alpha2
    kind: ResourceBinding
    metadata:
      name: w
      annotations: {policy.karmada.io/applied-placement: '{"clusterTolerations":[{"operator":"Exists","tolerationSeconds":60}]}'}
    spec: {clusters: [{name: c}], placement: {}}
steps:
  - expect:
      # The empty list is that of the binding's spec.placement, which always needs a placement.
      facts: {Applicant: [{tolerations: ["k=*:NoExecute for 20s"]}, {tolerations: []}]}
