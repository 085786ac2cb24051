# Moves workloads off a cluster while it is not ready.
# Opt a cluster in with: kubectl label cluster NAME taintwise/managed=true
apiVersion: policy.karmada.io/v1alpha1
kind: ClusterTaintPolicy
metadata:
  name: managed-cluster-outage
spec:
  targetClusters:
    labelSelector:
      matchLabels: {taintwise/managed: "true"}
  addOnConditions:
    - {conditionType: Ready, operator: NotIn, statusValues: ["True"]}
  removeOnConditions:
    - {conditionType: Ready, operator: In, statusValues: ["True"]}
  taints:
    - {key: taintwise/outage, effect: NoExecute}
