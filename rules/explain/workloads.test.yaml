name: a toleration for the key may still miss
given:
  - {apiVersion: v1, kind: Node, metadata: {name: a}, spec: {taints: [{key: k, value: "v", effect: NoSchedule}]}}
  - {apiVersion: v1, kind: Pod, metadata: {name: effect}, spec: {tolerations: [{key: k, operator: Exists, effect: NoExecute}]}}
  - {apiVersion: v1, kind: Pod, metadata: {name: value}, spec: {tolerations: [{key: k, value: w}]}}
  - {apiVersion: v1, kind: Pod, metadata: {name: right}, spec: {tolerations: [{key: k, value: v}]}}
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web}
    spec: {template: {spec: {tolerations: [{key: k, operator: Exists, effect: NoExecute}]}}}
steps:
  - expect:
      why:
        Pod/default/effect: [the effect differs]
        Pod/default/value: [value do not match]
        Pod/default/right: [through its toleration]
        Deployment/default/web: [the effect differs]
---
name: a pod stays because it tolerates a taint for ever, or because the taint only blocks
given:
  - {apiVersion: v1, kind: Node, metadata: {name: a}, spec: {taints: [{key: k, effect: NoExecute}, {key: j, effect: NoSchedule}]}}
  - apiVersion: v1
    kind: Pod
    metadata: {name: endless}
    spec: {nodeName: a, tolerations: [{key: k, operator: Exists, effect: NoExecute}]}
  - apiVersion: v1
    kind: Pod
    metadata: {name: brief}
    spec:
      nodeName: a
      tolerations: [{key: k, operator: Exists, effect: NoExecute, tolerationSeconds: 60}, {key: j, operator: Exists}]
steps:
  - expect:
      why:
        Pod/default/endless: [for ever, only keeps new workloads off]
        Pod/default/brief: [through its toleration]
---
name: a running pod is told only of the taints on its own node
given:
  - {apiVersion: v1, kind: Node, metadata: {name: a}}
  - {apiVersion: v1, kind: Node, metadata: {name: b}, spec: {taints: [{key: k, effect: NoSchedule}]}}
  - {apiVersion: v1, kind: Pod, metadata: {name: p}, spec: {nodeName: a, tolerations: [{key: k, operator: Exists}]}}
steps:
  - expect: {why: {Pod/default/p: [Node/a has no taint]}}
---
name: with no node in the input, neither a pod nor a Deployment is told of a cluster's taints
given:
  - apiVersion: cluster.karmada.io/v1alpha1
    kind: Cluster
    metadata: {name: c}
    spec: {taints: [{key: k, effect: NoSchedule}]}
    status: {conditions: [{type: Ready, status: "True"}]}
  - {apiVersion: v1, kind: Pod, metadata: {name: p}, spec: &tolerant {tolerations: [{key: k, operator: Exists}]}}
  - {apiVersion: apps/v1, kind: Deployment, metadata: {name: web}, spec: {template: {spec: *tolerant}}}
steps:
  - expect: {why: {Pod/default/p: [], Deployment/default/web: []}}
---
name: a toleration that misses is named only while no other covers that same taint
given:
  - {apiVersion: v1, kind: Node, metadata: {name: a}, spec: {taints: [{key: k, value: v, effect: NoSchedule}, {key: j, effect: NoSchedule}]}}
  - apiVersion: v1
    kind: PodList
    items:
      - metadata: {name: effect}
        spec: {tolerations: [&effect {key: k, operator: Exists, effect: NoExecute}, &j {key: j, operator: Exists}]}
      - {metadata: {name: value}, spec: {tolerations: [&value {key: k, value: w, effect: NoSchedule}, *j]}}
      - {metadata: {name: covered}, spec: {tolerations: [*effect, *value, {key: k, value: v}]}}
steps:
  - expect:
      why:
        Pod/default/effect: [the effect differs, "it tolerates j:NoSchedule"]
        Pod/default/value: [value do not match, "it tolerates j:NoSchedule"]
        Pod/default/covered: ["it tolerates k=v:NoSchedule"]
---
name: of two NoExecute taints, only the one with no time limit is tolerated for ever
given:
  - {apiVersion: v1, kind: Node, metadata: {name: a}, spec: {taints: [{key: k, effect: NoExecute}, {key: j, effect: NoExecute}]}}
  - apiVersion: v1
    kind: Pod
    metadata: {name: p}
    spec:
      nodeName: a
      tolerations: [{key: k, operator: Exists}, {key: j, operator: Exists, effect: NoExecute, tolerationSeconds: 60}]
steps:
  - expect: {why: {Pod/default/p: ["it tolerates k:NoExecute on Node/a for ever"]}}
---
name: a taint is said only to block on each cluster where no policy evicts this workload for it
given:
  - apiVersion: cluster.karmada.io/v1alpha1
    kind: ClusterList
    items:
      - metadata: {name: draining, labels: {drain: "true"}}
        spec: {taints: [&k {key: k, effect: NoSchedule}, {key: j, effect: NoSchedule}]}
        status: &ready {conditions: [{type: Ready, status: "True"}]}
      - {metadata: {name: staying}, spec: {taints: [*k]}, status: *ready}
  - apiVersion: taintwise/v1alpha1
    kind: TaintPolicy
    metadata: {name: drain}
    spec:
      targetKind: Cluster
      selector: {matchLabels: {drain: "true"}}
      removeOnConditions: [{conditionType: Well, operator: In, statusValues: ["True"]}]
      taints: [*k]
      evictAfter: 1h
  - apiVersion: work.karmada.io/v1alpha2
    kind: ResourceBindingList
    items:
      - metadata: {name: w, annotations: {policy.karmada.io/applied-placement: "{}"}}
        spec: {clusters: [{name: draining}, {name: staying}], placement: {}}
steps:
  - expect:
      coming: [{workload: ResourceBinding/default/w, target: Cluster/draining}]
      why:
        ResourceBinding/default/w:
          - "does not tolerate j:NoSchedule on Cluster/draining"
          - "does not tolerate k:NoSchedule on Cluster/staying"
---
name: a pod that a drain leaves on its node is told that the taint only blocks, though its neighbour must go
given:
  - {apiVersion: v1, kind: Node, metadata: {name: a}, spec: {taints: [&k {key: k, effect: NoSchedule}]}}
  - apiVersion: taintwise/v1alpha1
    kind: TaintPolicy
    metadata: {name: drain}
    spec:
      targetKind: Node
      removeOnConditions: [{conditionType: Well, operator: In, statusValues: ["True"]}]
      taints: [*k]
      evictAfter: 1h
  - apiVersion: v1
    kind: PodList
    items:
      - {metadata: {name: agent, ownerReferences: [{kind: DaemonSet, name: agent, controller: true}]}, spec: {nodeName: a}}
      - {metadata: {name: web, ownerReferences: [{kind: ReplicaSet, name: web, controller: true}]}, spec: {nodeName: a}}
steps:
  - expect: {why: {Pod/default/agent: [only keeps new workloads off], Pod/default/web: []}}
---
name: a NoExecute taint that only the applied placement tolerates is not said only to block
given:
  - apiVersion: cluster.karmada.io/v1alpha1
    kind: Cluster
    metadata: {name: c}
    spec: {taints: [{key: k, effect: NoExecute}]}
    status: {conditions: [{type: Ready, status: "True"}]}
  - apiVersion: work.karmada.io/v1alpha2
    kind: ResourceBinding
    metadata:
      name: w
      annotations:
        policy.karmada.io/applied-placement: '{"clusterTolerations": [{"key": "k", "operator": "Exists"}]}'
    spec: {clusters: [{name: c}], placement: {}}
steps:
  - expect: {evicted: [], why: {ResourceBinding/default/w: [for ever]}}
