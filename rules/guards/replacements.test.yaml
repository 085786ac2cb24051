name: replacements are followed for a guard that requires a destination, or for a budget with no status
given:
  - {apiVersion: taintwise/v1alpha1, kind: EvictionGuard, metadata: {name: g}, spec: {maxEvictions: 1}}
  - {apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: b}, spec: {maxUnavailable: 1, selector: {}}}
steps:
  - expect: {facts: {ReplacementsFollowed: []}}
  - apply:
      - {apiVersion: taintwise/v1alpha1, kind: EvictionGuard, metadata: {name: g}, spec: {respectDisruptionBudgets: true}}
    expect: {facts: {ReplacementsFollowed: [{}]}}
  - apply:
      - {apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: b}, spec: {selector: {}}, status: {disruptionsAllowed: 1}}
    expect: {facts: {ReplacementsFollowed: []}}
  - apply:
      - {apiVersion: taintwise/v1alpha1, kind: EvictionGuard, metadata: {name: g}, spec: {requireDestination: true}}
    expect: {facts: {ReplacementsFollowed: [{}]}}
---
name: a pod's replacement is awaited for an hour, and a StatefulSet's by name while the old pod is there
rules: |
  rule "stand-in-for-the-service"
  when
      $name : String() from List.of("web", "db-0", "db-1")
  then
      insertLogical(new EvictedWorkload(new Ref("Pod", "default", $name), Ref.node("a"), Map.of(), false,
          Instant.parse("2026-01-01T00:00:00Z")));
  end
given:
  - {apiVersion: v1, kind: Node, metadata: {name: a}}
  - {apiVersion: v1, kind: Pod, metadata: {name: web, ownerReferences: [{kind: ReplicaSet, name: web}]}, spec: {nodeName: a}}
  - {apiVersion: v1, kind: Pod, metadata: {name: db-0, ownerReferences: [{kind: StatefulSet, name: db}]}, spec: {nodeName: a}}
steps:
  - at: 59m59s
    expect: {facts: {AwaitedReplacement: [{}, {}, {}], KeepsPodNames: [{controllerKind: StatefulSet}]}}
  - {at: 1h, expect: {facts: {AwaitedReplacement: [{evicted: {workload: Pod/default/db-0}}]}}}
---
name: a binding is awaited for a minute, or for an hour while it has its task or lacks replicas
rules: |
  rule "stand-in-for-the-service"
  when
      Binding($binding : ref)
  then
      insertLogical(new EvictedWorkload($binding, Ref.cluster("east"), Map.of(), false,
          Instant.parse("2026-01-01T00:00:00Z")));
  end
given:
  - {apiVersion: cluster.karmada.io/v1alpha1, kind: Cluster, metadata: {name: west}}
  - apiVersion: work.karmada.io/v1alpha2
    kind: ResourceBindingList
    items:
      - {metadata: {name: landed}, spec: {replicas: 2, clusters: [{name: west, replicas: 2}]}}
      - {metadata: {name: short}, spec: {replicas: 2, clusters: [{name: west, replicas: 1}]}}
      - metadata: {name: starting}
        spec: {replicas: 2, clusters: [{name: west, replicas: 2}], gracefulEvictionTasks: [{fromCluster: east}]}
steps:
  - {at: 59s, expect: {facts: {AwaitedReplacement: [{}, {}, {}], KeepsPodNames: []}}}
  - at: 1m
    expect:
      facts:
        AwaitedReplacement:
          - {evicted: {workload: ResourceBinding/default/short}}
          - {evicted: {workload: ResourceBinding/default/starting}}
  - {at: 59m59s, expect: {facts: {AwaitedReplacement: [{}, {}]}}}
  - {at: 1h, expect: {facts: {AwaitedReplacement: []}}}
