name: a volume keeps its pod to the nodes of its affinity
given:
  - {apiVersion: v1, kind: Node, metadata: {name: a, labels: {zone: east}}}
  - {apiVersion: v1, kind: Node, metadata: {name: b, labels: {zone: west}}}
  - {apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: data}, spec: {volumeName: pv}}
  - apiVersion: v1
    kind: PersistentVolume
    metadata: {name: pv}
    spec:
      nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [{key: zone, operator: In, values: [west]}]}]}}
  - {apiVersion: v1, kind: Pod, metadata: {name: db}, spec: {volumes: [{persistentVolumeClaim: {claimName: data}}]}}
steps:
  - {expect: {where: {Pod/default/db: {refused: {Node/a: refuse-node-outside-volume-affinity}}}}}
---
name: a zone label binds only the nodes that have one
given:
  - {apiVersion: v1, kind: Node, metadata: {name: a, labels: {topology.kubernetes.io/zone: east}}}
  - {apiVersion: v1, kind: Node, metadata: {name: b, labels: {topology.kubernetes.io/zone: west}}}
  - {apiVersion: v1, kind: Node, metadata: {name: c}}
  - {apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: data}, spec: {volumeName: pv}}
  - {apiVersion: v1, kind: PersistentVolume, metadata: {name: pv, labels: {topology.kubernetes.io/zone: north__west}}}
  - {apiVersion: v1, kind: Pod, metadata: {name: db}, spec: {volumes: [{persistentVolumeClaim: {claimName: data}}]}}
steps:
  - {expect: {where: {Pod/default/db: {feasible: [Node/b, Node/c]}}}}
