name: only a running pod with a controller that may move it is made again elsewhere
given:
  - {apiVersion: v1, kind: Node, metadata: {name: a}}
  - {apiVersion: v1, kind: Node, metadata: {name: b}}
  - apiVersion: v1
    kind: Pod
    metadata: {name: web, ownerReferences: [{kind: ReplicaSet, name: web}]}
    spec: {nodeName: a}
  - {apiVersion: v1, kind: Pod, metadata: {name: bare}, spec: {nodeName: a}}
  - apiVersion: v1
    kind: Pod
    metadata: {name: done, ownerReferences: [{kind: Job, name: once}]}
    spec: {nodeName: a}
    status: {phase: Succeeded}
  - apiVersion: v1
    kind: Pod
    metadata: {name: agent, ownerReferences: [{kind: DaemonSet, name: agent}]}
    spec: {nodeName: a}
  - {apiVersion: v1, kind: Pod, metadata: {name: static, ownerReferences: [{kind: Node, name: a}]}, spec: {nodeName: a}}
steps:
  - plan:
      taint: {Node/a: "k:NoExecute"}
      expect:
        landings: {Pod/default/web: {Node/b: 1}}
        unreplaced: [Pod/default/bare, Pod/default/done, Pod/default/agent, Pod/default/static]
        pending: []
  - {expect: {where: {Pod/default/agent: {feasible: [Node/a]}}}}
---
name: a StatefulSet waits for an unreachable node, until that is out of service
given:
  - {apiVersion: v1, kind: Node, metadata: {name: a}, status: {conditions: [{type: Ready, status: "True"}]}}
  - {apiVersion: v1, kind: Node, metadata: {name: b}, status: {conditions: [{type: Ready, status: "True"}]}}
  - apiVersion: v1
    kind: Pod
    metadata: {name: db-0, ownerReferences: [{kind: StatefulSet, name: db}]}
    spec: {nodeName: a}
steps:
  - {plan: {condition: {Node/a: "Ready=Unknown"}, expect: {pending: [Pod/default/db-0]}}}
  - {plan: {condition: {Node/a: "Ready=False"}, expect: {pending: []}}}
  - plan:
      condition: {Node/a: "Ready=Unknown"}
      taint: {Node/a: "node.kubernetes.io/out-of-service:NoExecute"}
      expect: {pending: []}
---
name: a graceful eviction with somewhere to go loses nothing, and a direct one does
given:
  - apiVersion: cluster.karmada.io/v1alpha1
    kind: Cluster
    metadata: {name: a}
    status: {conditions: [{type: Ready, status: "True"}]}
  - apiVersion: cluster.karmada.io/v1alpha1
    kind: Cluster
    metadata: {name: b}
    status: {conditions: [{type: Ready, status: "True"}]}
  - apiVersion: work.karmada.io/v1alpha2
    kind: ResourceBinding
    metadata: {name: gentle, annotations: {policy.karmada.io/applied-placement: "{}"}}
    spec: {replicas: 2, clusters: [{name: a, replicas: 2}]}
  - apiVersion: work.karmada.io/v1alpha2
    kind: ResourceBinding
    metadata: {name: abrupt, annotations: {policy.karmada.io/applied-placement: "{}"}}
    spec: {replicas: 2, clusters: [{name: a, replicas: 2}], failover: {cluster: {purgeMode: Directly}}}
steps:
  - plan:
      taint: {Cluster/a: "k:NoExecute"}
      expect: {landings: {ResourceBinding/default/gentle: {Cluster/b: 2}}, lost: [ResourceBinding/default/abrupt]}
