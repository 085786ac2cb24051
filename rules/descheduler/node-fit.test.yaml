name: with nodeFit a pod stays until another node has room
given:
  - apiVersion: descheduler/v1alpha2
    kind: DeschedulerPolicy
    profiles:
      - name: taints
        plugins: {deschedule: {enabled: [RemovePodsViolatingNodeTaints]}}
        pluginConfig:
          - {name: RemovePodsViolatingNodeTaints}
          - {name: DefaultEvictor, args: {nodeFit: true}}
  - {apiVersion: v1, kind: Node, metadata: {name: a}, spec: {taints: [{key: k, value: "v", effect: NoSchedule}]}}
  - {apiVersion: v1, kind: Node, metadata: {name: b}, status: {allocatable: {cpu: 1, pods: 10}}}
  - apiVersion: v1
    kind: Pod
    metadata: {name: p, ownerReferences: [{kind: ReplicaSet, name: web, uid: web}]}
    spec: {nodeName: a, containers: [{resources: {requests: {cpu: 600m}}}]}
  - apiVersion: v1
    kind: Pod
    metadata: {name: resident, ownerReferences: [{kind: ReplicaSet, name: web, uid: web}]}
    spec: {nodeName: b, containers: [{resources: {requests: {cpu: 500m}}}]}
steps:
  - expect:
      kept: [{workload: Pod/default/p, rule: keep-pod-that-fits-nowhere}]
  - apply:
      - apiVersion: v1
        kind: Pod
        metadata: {name: resident, ownerReferences: [{kind: ReplicaSet, name: web, uid: web}]}
        spec: {nodeName: b, containers: [{resources: {requests: {cpu: 400m}}}]}
    expect:
      evicted: [Pod/default/p]
---
name: nodeFit counts no node that is cordoned, reports no pod capacity or fails the evictor's nodeSelector
given:
  - apiVersion: descheduler/v1alpha2
    kind: DeschedulerPolicy
    profiles:
      - name: taints
        plugins: {deschedule: {enabled: [RemovePodsViolatingNodeTaints]}}
        pluginConfig:
          - {name: RemovePodsViolatingNodeTaints}
          - {name: DefaultEvictor, args: {nodeFit: true, nodeSelector: pool=gpu}}
  - apiVersion: v1
    kind: NodeList
    items:
      - {metadata: {name: a}, spec: {taints: [{key: k, effect: NoSchedule}]}}
      - metadata: {name: cordoned, labels: {pool: gpu}}
        spec: {unschedulable: true}
        status: {allocatable: {pods: 10}}
      - {metadata: {name: no-pods, labels: {pool: gpu}}, status: {allocatable: {cpu: 1}}}
      - {metadata: {name: other-pool}, status: {allocatable: {pods: 10}}}
  - apiVersion: v1
    kind: PodList
    items:
      - metadata: {name: p, ownerReferences: &web [{kind: ReplicaSet, name: web, uid: web, controller: true}]}
        spec: {nodeName: a, tolerations: [{key: node.kubernetes.io/unschedulable, operator: Exists}]}
steps:
  - expect:
      evicted: []
      kept: [{workload: Pod/default/p, rule: keep-pod-that-fits-nowhere}]
  - uncordon: Node/cordoned
    expect: {evicted: [Pod/default/p], kept: []}
---
name: each profile looks for room among the nodes of its own evictor
given:
  - apiVersion: descheduler/v1alpha2
    kind: DeschedulerPolicy
    profiles:
      - name: to-gpu
        plugins: {deschedule: {enabled: [RemovePodsViolatingNodeTaints]}}
        pluginConfig:
          - {name: RemovePodsViolatingNodeTaints, args: {includedTaints: [k]}}
          - {name: DefaultEvictor, args: {nodeFit: true, nodeSelector: pool=gpu}}
      - name: to-arm
        plugins: {deschedule: {enabled: [RemovePodsViolatingNodeTaints]}}
        pluginConfig:
          - {name: RemovePodsViolatingNodeTaints, args: {includedTaints: [l]}}
          - {name: DefaultEvictor, args: {nodeFit: true, nodeSelector: pool=arm}}
  - apiVersion: v1
    kind: NodeList
    items:
      - {metadata: {name: a}, spec: {taints: [{key: k, effect: NoSchedule}]}}
      - {metadata: {name: b}, spec: {taints: [{key: l, effect: NoSchedule}]}}
      - {metadata: {name: free, labels: {pool: gpu}}, status: {allocatable: {pods: 10}}}
  - apiVersion: v1
    kind: PodList
    items:
      - metadata: {name: p, ownerReferences: &web [{kind: ReplicaSet, name: web, uid: web, controller: true}]}
        spec: {nodeName: a}
      - {metadata: {name: q, ownerReferences: *web}, spec: {nodeName: b}}
steps:
  - expect:
      evicted: [Pod/default/p]
---
name: without nodeFit a pod leaves with nowhere to go, and no room is measured
given:
  - apiVersion: descheduler/v1alpha2
    kind: DeschedulerPolicy
    profiles:
      - name: taints
        plugins: {deschedule: {enabled: [RemovePodsViolatingNodeTaints]}}
        pluginConfig:
          - {name: RemovePodsViolatingNodeTaints}
      - name: fitting
        pluginConfig:
          - {name: RemovePodsViolatingNodeTaints}
          - {name: DefaultEvictor, args: {nodeFit: true}}
  - apiVersion: v1
    kind: NodeList
    items:
      - {metadata: {name: a}, spec: {taints: [{key: k, effect: NoSchedule}]}}
      - {metadata: {name: b}}
  - apiVersion: v1
    kind: PodList
    items:
      - metadata: {name: p, ownerReferences: &web [{kind: ReplicaSet, name: web, uid: web, controller: true}]}
        spec: {nodeName: a}
steps:
  - expect:
      evicted: [Pod/default/p]
      facts: {FitNodes: [{evictor: {nodeFit: true}}]}
