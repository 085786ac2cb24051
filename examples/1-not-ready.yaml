# Taints from conditions: a cluster that has not reported yet, and one that has recovered.
apiVersion: cluster.karmada.io/v1alpha1
kind: Cluster
metadata: {name: joining}
---
apiVersion: cluster.karmada.io/v1alpha1
kind: Cluster
metadata: {name: recovered}
spec:
  taints: [{key: cluster.karmada.io/unreachable, effect: NoSchedule}]
status:
  conditions: [{type: Ready, status: "True"}]
