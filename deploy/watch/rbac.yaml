apiVersion: v1
kind: ServiceAccount
metadata:
  name: taintwise
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: taintwise-watch
rules:
  - apiGroups: [""]
    resources: [namespaces, nodes, persistentvolumeclaims, persistentvolumes, pods]
    verbs: [list, watch]
  - apiGroups: [node.k8s.io]
    resources: [runtimeclasses]
    verbs: [list, watch]
  - apiGroups: [karpenter.sh]
    resources: [nodepools]
    verbs: [list, watch]
  - apiGroups: [readiness.node.x-k8s.io]
    resources: [nodereadinessrules]
    verbs: [list, watch]
  - apiGroups: [policy]
    resources: [poddisruptionbudgets]
    verbs: [list, watch]
  - apiGroups: [scheduling.k8s.io]
    resources: [priorityclasses]
    verbs: [list, watch]
  - apiGroups: [policy.taintwise.io]
    resources: [evictionexemptions, evictionguards, taintpolicies]
    verbs: [list, watch]
  - apiGroups: [cluster.karmada.io]
    resources: [clusters]
    verbs: [list, watch]
  - apiGroups: [policy.karmada.io]
    resources: [clustertaintpolicies]
    verbs: [list, watch]
  - apiGroups: [work.karmada.io]
    resources: [clusterresourcebindings, resourcebindings]
    verbs: [list, watch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: taintwise-watch
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: taintwise-watch}
subjects: [{kind: ServiceAccount, name: taintwise, namespace: taintwise}]
