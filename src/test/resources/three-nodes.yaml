# Three small nodes. web keeps its zones even, and cart has one replica.
apiVersion: v1
kind: NodeList
items:
  - {metadata: {name: a, labels: {zone: east}}, status: {allocatable: {cpu: 2, memory: 8Gi, pods: 110}}}
  - {metadata: {name: b, labels: {zone: west}}, status: {allocatable: {cpu: 1500m, memory: 8Gi, pods: 110}}}
  - {metadata: {name: c, labels: {zone: north}}, status: {allocatable: {cpu: 4, memory: 8Gi, pods: 110}}}
---
apiVersion: v1
kind: PodList
items:
  - metadata: &web
      name: web-1
      namespace: shop
      labels: {app: web, pod-template-hash: 5d8f}
      ownerReferences: [{kind: ReplicaSet, name: web-5d8f, controller: true}]
    spec: &webSpec
      nodeName: a
      containers: [{name: web, resources: {requests: {cpu: 1}}}]
      topologySpreadConstraints:
        - {maxSkew: 1, topologyKey: zone, whenUnsatisfiable: DoNotSchedule, labelSelector: {matchLabels: {app: web}}}
  - {metadata: {<<: *web, name: web-2}, spec: {<<: *webSpec, nodeName: b}}
  - {metadata: {<<: *web, name: web-3}, spec: {<<: *webSpec, nodeName: c}}
  - metadata:
      name: cart-1
      namespace: shop
      labels: {app: cart, pod-template-hash: 77c9}
      ownerReferences: [{kind: ReplicaSet, name: cart-77c9, controller: true}]
    spec:
      nodeName: a
      containers: [{name: cart, resources: {requests: {cpu: 1}}}]
