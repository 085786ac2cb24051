# Only the binding that tolerates the taint may be placed on the GPU cluster.
apiVersion: cluster.karmada.io/v1alpha1
kind: Cluster
metadata: {name: gpu}
spec:
  taints: [{key: dedicated, value: ml, effect: NoSchedule}]
status:
  conditions: [{type: Ready, status: "True"}]
---
apiVersion: work.karmada.io/v1alpha2
kind: ResourceBinding
metadata: {name: training, namespace: ml}
spec:
  placement:
    clusterTolerations: [{key: dedicated, value: ml, effect: NoSchedule}]
---
apiVersion: work.karmada.io/v1alpha2
kind: ResourceBinding
metadata: {name: blog, namespace: web}
spec:
  placement: {}
