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
