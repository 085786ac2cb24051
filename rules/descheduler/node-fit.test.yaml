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
