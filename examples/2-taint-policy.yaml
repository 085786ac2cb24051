# A ClusterTaintPolicy taints the edge clusters whose network is down.
apiVersion: policy.karmada.io/v1alpha1
kind: ClusterTaintPolicy
metadata: {name: edge-network}
spec:
  targetClusters:
    labelSelector:
      matchLabels: {tier: edge}
  addOnConditions: [{conditionType: NetworkReady, operator: In, statusValues: ["False"]}]
  removeOnConditions: [{conditionType: NetworkReady, operator: In, statusValues: ["True"]}]
  taints: [{key: example.com/no-network, effect: NoSchedule}]
---
apiVersion: cluster.karmada.io/v1alpha1
kind: Cluster
metadata:
  name: edge-1
  labels: {tier: edge}
status:
  conditions: [{type: Ready, status: "True"}, {type: NetworkReady, status: "False"}]
