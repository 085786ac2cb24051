# A cluster has an outage. One binding leaves at once; the other tolerates it for five minutes.
apiVersion: cluster.karmada.io/v1alpha1
kind: Cluster
metadata: {name: east}
spec:
  taints: [{key: outage, effect: NoExecute, timeAdded: "2026-03-01T11:58:00Z"}]
status:
  conditions: [{type: Ready, status: "True"}]
---
apiVersion: work.karmada.io/v1alpha2
kind: ResourceBinding
metadata:
  name: cart
  namespace: shop
  annotations:
    policy.karmada.io/applied-placement: "{}"
spec:
  clusters: [{name: east}]
  placement: {}
---
apiVersion: work.karmada.io/v1alpha2
kind: ResourceBinding
metadata:
  name: web
  namespace: shop
  annotations:
    # Karmada evicts by this annotation, not by spec.placement.
    policy.karmada.io/applied-placement: '{"clusterTolerations":[{"key":"outage","operator":"Exists","effect":"NoExecute","tolerationSeconds":300}]}'
spec:
  clusters: [{name: east}]
  placement:
    clusterTolerations: [{key: outage, operator: Exists, effect: NoExecute, tolerationSeconds: 300}]
