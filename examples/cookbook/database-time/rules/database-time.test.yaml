name: a database leaves an unreachable node after 900s, and other pods after 300s
given:
  - {apiVersion: v1, kind: Node, metadata: {name: a}, status: {conditions: [{type: Ready, status: "True"}]}}
  - {apiVersion: v1, kind: Node, metadata: {name: b}, status: {conditions: [{type: Ready, status: "True"}]}}
  - apiVersion: v1
    kind: Pod
    metadata: {name: db, labels: {tier: database}}
    spec:
      nodeName: a
      tolerations: [{key: node.kubernetes.io/unreachable, operator: Exists, tolerationSeconds: 300, effect: NoExecute}]
  - apiVersion: v1
    kind: Pod
    metadata: {name: web}
    spec:
      nodeName: a
      tolerations: [{key: node.kubernetes.io/unreachable, operator: Exists, tolerationSeconds: 300, effect: NoExecute}]
steps:
  - {at: 1m, condition: {Node/a: Ready=Unknown}}
  - {at: 6m, expect: {evicted: [Pod/default/web], held: [{workload: Pod/default/db, until: 16m}]}}
  - {at: 15m59s, delete: [Pod/default/web], expect: {evicted: []}}
  - {at: 16m, expect: {evicted: [Pod/default/db]}}
---
name: under any other taint, its own toleration counts
given:
  - {apiVersion: v1, kind: Node, metadata: {name: a}}
  - apiVersion: v1
    kind: Pod
    metadata: {name: db, labels: {tier: database}}
    spec:
      nodeName: a
      tolerations: [{key: repair, operator: Exists, tolerationSeconds: 300, effect: NoExecute}]
steps:
  - {at: 1m, taint: {Node/a: "repair:NoExecute"}}
  - {at: 6m, expect: {evicted: [Pod/default/db]}}
