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
---
name: a pod is bound by the volume of its own claim, and not by that of a namesake in another namespace
given:
  - {apiVersion: v1, kind: Node, metadata: {name: a, labels: {topology.kubernetes.io/zone: east}}}
  - {apiVersion: v1, kind: Node, metadata: {name: b, labels: {topology.kubernetes.io/zone: west}}}
  - {apiVersion: v1, kind: PersistentVolume, metadata: {name: east, labels: {topology.kubernetes.io/zone: east}}}
  - {apiVersion: v1, kind: PersistentVolume, metadata: {name: west, labels: {topology.kubernetes.io/zone: west}}}
  - {apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: data}, spec: {volumeName: west}}
  - {apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: data, namespace: shop}, spec: {volumeName: east}}
  - {apiVersion: v1, kind: Pod, metadata: {name: db}, spec: {volumes: [{persistentVolumeClaim: {claimName: data}}]}}
steps:
  - {expect: {where: {Pod/default/db: {refused: {Node/a: refuse-node-outside-volume-zone}}}}}
---
name: nodeFit ignores volumes
given:
  - apiVersion: descheduler/v1alpha2
    kind: DeschedulerPolicy
    profiles:
      - name: p
        pluginConfig: [{name: DefaultEvictor, args: {nodeFit: true}}, {name: RemovePodsViolatingNodeTaints}]
        plugins: {deschedule: {enabled: [RemovePodsViolatingNodeTaints]}}
  - apiVersion: v1
    kind: Node
    metadata: {name: a, labels: {topology.kubernetes.io/zone: east}}
    spec: {taints: [{key: k, effect: NoSchedule}]}
    status: {allocatable: {cpu: 4, memory: "8Gi", pods: 110}}
  - apiVersion: v1
    kind: Node
    metadata: {name: b, labels: {topology.kubernetes.io/zone: west}}
    status: {allocatable: {cpu: 4, memory: "8Gi", pods: 110}}
  - {apiVersion: v1, kind: PersistentVolume, metadata: {name: east, labels: {topology.kubernetes.io/zone: east}}}
  - {apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: data}, spec: {volumeName: east}}
  - apiVersion: v1
    kind: Pod
    metadata: {name: db, ownerReferences: [{kind: StatefulSet, name: db}]}
    spec: {nodeName: a, volumes: [{persistentVolumeClaim: {claimName: data}}]}
steps:
  - {expect: {evicted: [Pod/default/db], where: {Pod/default/db: {feasible: []}}}}
