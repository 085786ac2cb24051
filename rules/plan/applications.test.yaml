name: a Deployment is one application across a rollout, and only Ready replicas count
given:
  - {apiVersion: v1, kind: Node, metadata: {name: a}}
  - {apiVersion: v1, kind: Node, metadata: {name: b}}
  - apiVersion: v1
    kind: Pod
    metadata: {name: web-1, labels: {pod-template-hash: old}, ownerReferences: [{kind: ReplicaSet, name: web-old}]}
    spec: {nodeName: a}
  - apiVersion: v1
    kind: Pod
    metadata: {name: web-2, labels: {pod-template-hash: new}, ownerReferences: [{kind: ReplicaSet, name: web-new}]}
    spec: {nodeName: b}
  - apiVersion: v1
    kind: Pod
    metadata: {name: api-1, labels: {pod-template-hash: old}, ownerReferences: [{kind: ReplicaSet, name: api-old}]}
    spec: {nodeName: a}
  - apiVersion: v1
    kind: Pod
    metadata: {name: api-2, labels: {pod-template-hash: old}, ownerReferences: [{kind: ReplicaSet, name: api-old}]}
    spec: {nodeName: b}
    status: {conditions: [{type: Ready, status: "False"}]}
  - {apiVersion: v1, kind: Pod, metadata: {name: bare}, spec: {nodeName: a}}
steps:
  - {plan: {taint: {Node/a: "k:NoExecute"}, expect: {lost: [Deployment/default/api, Pod/default/bare]}}}
---
name: a replica that lands in time saves its application
given:
  - {apiVersion: v1, kind: Node, metadata: {name: a}}
  - {apiVersion: v1, kind: Node, metadata: {name: b}}
  - apiVersion: v1
    kind: Pod
    metadata: {name: first, ownerReferences: [{kind: ReplicaSet, name: web}]}
    spec: {nodeName: a}
  - apiVersion: v1
    kind: Pod
    metadata: {name: second, ownerReferences: [{kind: ReplicaSet, name: web}]}
    spec: {nodeName: a, tolerations: [{key: k, operator: Exists, effect: NoExecute, tolerationSeconds: 30}]}
steps:
  - {plan: {taint: {Node/a: ["k:NoExecute", "k:NoSchedule"]}, expect: {lost: []}}}
  - plan: {taint: {Node/a: ["k:NoExecute", "k:NoSchedule"]}, cordon: [Node/b], expect: {lost: [ReplicaSet/default/web]}}
---
name: a failed node takes its applications down before any eviction
given:
  - {apiVersion: v1, kind: Node, metadata: {name: a}, status: {conditions: [{type: Ready, status: "True"}]}}
  - {apiVersion: v1, kind: Node, metadata: {name: b}, status: {conditions: [{type: Ready, status: "True"}]}}
  - {apiVersion: batch/v1, kind: Job, metadata: {name: nightly-1, ownerReferences: [{kind: CronJob, name: nightly}]}}
  - apiVersion: v1
    kind: Pod
    metadata: {name: run, ownerReferences: [{kind: Job, name: nightly-1}]}
    spec: {nodeName: a, tolerations: [{operator: Exists}]}
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: shop}
    spec: {selector: {matchLabels: {app: web}}, template: {metadata: {labels: {app: web}}, spec: {}}}
  - apiVersion: v1
    kind: Pod
    metadata: {name: web, labels: {app: web}, ownerReferences: [{kind: ReplicaSet, name: web}]}
    spec: {nodeName: a, tolerations: [{operator: Exists}]}
steps:
  - plan:
      condition: {Node/a: "Ready=False"}
      expect: {evicted: [], lost: [CronJob/default/nightly, Deployment/default/shop]}
