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
---
name: a PreferNoSchedule taint counts only against its own nodes, and only for pods that do not tolerate it
given:
  - {apiVersion: v1, kind: Node, metadata: {name: a}, spec: {taints: [{key: k, effect: PreferNoSchedule}]}}
  - {apiVersion: v1, kind: Node, metadata: {name: b}, spec: {taints: [{key: j, effect: PreferNoSchedule}]}}
  - {apiVersion: v1, kind: Node, metadata: {name: c}}
  - {apiVersion: v1, kind: Node, metadata: {name: d}, spec: {taints: [{key: k, effect: NoSchedule}]}}
  - {apiVersion: v1, kind: Pod, metadata: {name: plain}}
  - {apiVersion: v1, kind: Pod, metadata: {name: bears-k}, spec: {tolerations: [{key: k}]}}
  - {apiVersion: v1, kind: Pod, metadata: {name: bears-j}, spec: {tolerations: [{key: j}]}}
steps:
  - expect:
      where:
        Pod/default/plain: {landing: {Node/c: 1}}
        Pod/default/bears-k: {landing: {Node/a: 1}}
        Pod/default/bears-j: {landing: {Node/b: 1}}
      facts: {Carriers: [{taint: "k:PreferNoSchedule"}, {taint: "j:PreferNoSchedule"}]}
---
name: a Job's pods do not spread by default, nor do those whose only constraint is a hard one that is met
given:
  - {apiVersion: v1, kind: Node, metadata: {name: a, labels: {kubernetes.io/hostname: a}}}
  - {apiVersion: v1, kind: Node, metadata: {name: b, labels: {kubernetes.io/hostname: b}}}
  - apiVersion: batch/v1
    kind: Job
    metadata: {name: batch}
    spec: {parallelism: 2, template: {metadata: {labels: {app: batch}}, spec: {}}}
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web}
    spec:
      replicas: 2
      template:
        metadata: {labels: {app: web}}
        spec:
          topologySpreadConstraints:
            - maxSkew: 2
              topologyKey: kubernetes.io/hostname
              labelSelector: {matchLabels: {app: web}}
              whenUnsatisfiable: DoNotSchedule
steps:
  - {expect: {where: {Job/default/batch: {landing: {Node/a: 2}}, Deployment/default/web: {landing: {Node/a: 2}}}}}
---
# Node a has 70% free on average and b 75%, but a is used evenly and b is not.
name: balance outweighs a little more free room, except for a pod that asks for nothing
given:
  - {apiVersion: v1, kind: Node, metadata: {name: a}, status: {allocatable: {cpu: 10, memory: "10Gi", pods: 110}}}
  - {apiVersion: v1, kind: Node, metadata: {name: b}, status: {allocatable: {cpu: 10, memory: "10Gi", pods: 110}}}
  - apiVersion: v1
    kind: Pod
    metadata: {name: even}
    spec: {nodeName: a, containers: [{resources: {requests: {cpu: 3, memory: "3Gi"}}}]}
  - apiVersion: v1
    kind: Pod
    metadata: {name: lopsided}
    spec: {nodeName: b, containers: [{resources: {requests: {cpu: 5}}}]}
  - apiVersion: v1
    kind: Pod
    metadata: {name: sized}
    spec: {containers: [{resources: {requests: {cpu: 1, memory: "1Gi"}}}]}
  - {apiVersion: v1, kind: Pod, metadata: {name: unsized}}
steps:
  - {expect: {where: {Pod/default/sized: {landing: {Node/a: 1}}, Pod/default/unsized: {landing: {Node/b: 1}}}}}
