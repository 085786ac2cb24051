name: PreferNoSchedule outweighs a preferred node affinity, which outweighs the name
given:
  - {apiVersion: v1, kind: Node, metadata: {name: a}}
  - apiVersion: v1
    kind: Node
    metadata: {name: b, labels: {zone: west}}
    spec: {taints: [{key: k, effect: PreferNoSchedule}]}
  - {apiVersion: v1, kind: Node, metadata: {name: c, labels: {zone: west}}}
  - {apiVersion: v1, kind: Pod, metadata: {name: plain}}
  - apiVersion: v1
    kind: Pod
    metadata: {name: western}
    spec:
      affinity:
        nodeAffinity:
          preferredDuringSchedulingIgnoredDuringExecution:
            - {weight: 1, preference: {matchExpressions: [{key: zone, operator: Exists}]}}
steps:
  - {expect: {where: {Pod/default/plain: {landing: {Node/a: 1}}, Pod/default/western: {landing: {Node/c: 1}}}}}
---
name: soft terms draw a pod away from others
given:
  - {apiVersion: v1, kind: Node, metadata: {name: a, labels: {zone: east}}}
  - {apiVersion: v1, kind: Node, metadata: {name: b, labels: {zone: west}}}
  - {apiVersion: v1, kind: Pod, metadata: {name: old, labels: {app: web}}, spec: {nodeName: a}}
  - apiVersion: v1
    kind: Pod
    metadata: {name: shy}
    spec:
      affinity:
        podAntiAffinity:
          preferredDuringSchedulingIgnoredDuringExecution:
            - {weight: 5, podAffinityTerm: {topologyKey: zone, labelSelector: {matchLabels: {app: web}}}}
  - apiVersion: v1
    kind: Pod
    metadata: {name: even, labels: {app: web}}
    spec:
      topologySpreadConstraints:
        - {maxSkew: 1, topologyKey: zone, labelSelector: {matchLabels: {app: web}}, whenUnsatisfiable: ScheduleAnyway}
steps:
  - expect:
      where:
        Pod/default/shy: {feasible: [Node/a, Node/b], landing: {Node/b: 1}}
        Pod/default/even: {landing: {Node/b: 1}}
---
name: replicas spread over hosts by default
given:
  - {apiVersion: v1, kind: Node, metadata: {name: a, labels: {kubernetes.io/hostname: a}}}
  - {apiVersion: v1, kind: Node, metadata: {name: b, labels: {kubernetes.io/hostname: b}}}
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web}
    spec: {replicas: 4, template: {metadata: {labels: {app: web}}, spec: {}}}
steps:
  - {expect: {where: {Deployment/default/web: {landing: {Node/a: 2, Node/b: 2}}}}}
---
name: the emptier node wins
given:
  - {apiVersion: v1, kind: Node, metadata: {name: a}, status: {allocatable: {cpu: 4, memory: "8Gi", pods: 110}}}
  - {apiVersion: v1, kind: Node, metadata: {name: b}, status: {allocatable: {cpu: 4, memory: "8Gi", pods: 110}}}
  - apiVersion: v1
    kind: Pod
    metadata: {name: old}
    spec: {nodeName: a, containers: [{resources: {requests: {cpu: 2}}}]}
  - {apiVersion: v1, kind: Pod, metadata: {name: new}, spec: {containers: [{resources: {requests: {cpu: 1}}}]}}
steps:
  - {expect: {where: {Pod/default/new: {landing: {Node/b: 1}}}}}
