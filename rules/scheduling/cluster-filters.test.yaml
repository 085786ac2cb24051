name: a cluster is out if it is deleted, being left, or lacks the API or the spread field
given:
  - apiVersion: cluster.karmada.io/v1alpha1
    kind: Cluster
    metadata: {name: a, deletionTimestamp: "2026-01-01T00:00:00Z"}
    status: {conditions: [{type: Ready, status: "True"}]}
  - apiVersion: cluster.karmada.io/v1alpha1
    kind: Cluster
    metadata: {name: b}
    status: {conditions: [{type: Ready, status: "True"}]}
  - apiVersion: cluster.karmada.io/v1alpha1
    kind: Cluster
    metadata: {name: c}
    status:
      conditions: [{type: Ready, status: "True"}]
      apiEnablements: [{groupVersion: apps/v1, resources: [{kind: StatefulSet}]}]
  - apiVersion: cluster.karmada.io/v1alpha1
    kind: Cluster
    metadata: {name: d}
    status:
      conditions: [{type: Ready, status: "True"}]
      apiEnablements: [{groupVersion: apps/v1, resources: [{kind: Deployment}]}]
  - apiVersion: cluster.karmada.io/v1alpha1
    kind: Cluster
    metadata: {name: e}
    spec: {provider: aws}
    status:
      conditions: [{type: Ready, status: "True"}]
      apiEnablements: [{groupVersion: apps/v1, resources: [{kind: Deployment}]}]
  - apiVersion: work.karmada.io/v1alpha2
    kind: ResourceBinding
    metadata: {name: web}
    spec:
      resource: {apiVersion: apps/v1, kind: Deployment}
      gracefulEvictionTasks: [{fromCluster: b}]
      placement: {spreadConstraints: [{spreadByField: provider}]}
steps:
  - expect:
      where:
        ResourceBinding/default/web:
          refused:
            Cluster/a: refuse-deleted-cluster
            Cluster/b: refuse-cluster-being-left
            Cluster/c: refuse-cluster-without-api
            Cluster/d: refuse-cluster-without-spread-field
---
name: affinity groups are tried forward from the current one, and never back
given:
  - apiVersion: cluster.karmada.io/v1alpha1
    kind: Cluster
    metadata: {name: a}
    status: {conditions: [{type: Ready, status: "True"}]}
  - apiVersion: cluster.karmada.io/v1alpha1
    kind: Cluster
    metadata: {name: b}
    spec: {taints: [{key: k, effect: NoSchedule}]}
    status: {conditions: [{type: Ready, status: "True"}]}
  - apiVersion: cluster.karmada.io/v1alpha1
    kind: Cluster
    metadata: {name: c}
    status: {conditions: [{type: Ready, status: "True"}]}
  - apiVersion: work.karmada.io/v1alpha2
    kind: ResourceBinding
    metadata: {name: web}
    spec:
      replicas: 2
      placement:
        clusterAffinities:
          - {affinityName: first, clusterNames: [a]}
          - {affinityName: second, clusterNames: [b]}
          - {affinityName: third, clusterNames: [c]}
    status: {schedulerObservingAffinityName: second}
steps:
  - {expect: {where: {ResourceBinding/default/web: {landing: {Cluster/c: 2}}}}}
---
name: a binding stays in its affinity group while that works, and starts at the first if it has none
given:
  - apiVersion: cluster.karmada.io/v1alpha1
    kind: Cluster
    metadata: {name: a}
    status: {conditions: [{type: Ready, status: "True"}]}
  - apiVersion: cluster.karmada.io/v1alpha1
    kind: Cluster
    metadata: {name: b}
    status: {conditions: [{type: Ready, status: "True"}]}
  - apiVersion: cluster.karmada.io/v1alpha1
    kind: Cluster
    metadata: {name: c}
    status: {conditions: [{type: Ready, status: "True"}]}
  - apiVersion: work.karmada.io/v1alpha2
    kind: ResourceBinding
    metadata: {name: settled}
    spec:
      replicas: 1
      placement:
        clusterAffinities:
          - {affinityName: first, clusterNames: [a]}
          - {affinityName: second, clusterNames: [b]}
          - {affinityName: third, clusterNames: [c]}
    status: {schedulerObservingAffinityName: second}
  - apiVersion: work.karmada.io/v1alpha2
    kind: ResourceBinding
    metadata: {name: unnamed}
    spec: {replicas: 1, placement: {clusterAffinities: [{clusterNames: [a]}, {clusterNames: [b]}]}}
steps:
  - expect:
      where:
        ResourceBinding/default/settled: {landing: {Cluster/b: 1}}
        ResourceBinding/default/unnamed: {landing: {Cluster/a: 1}}
---
name: APIs are not checked if no cluster reports them, nor where the binding runs, nor for a policy
given:
  - apiVersion: cluster.karmada.io/v1alpha1
    kind: Cluster
    metadata: {name: a}
    status: {conditions: [{type: Ready, status: "True"}]}
  - apiVersion: cluster.karmada.io/v1alpha1
    kind: Cluster
    metadata: {name: b}
    status: {conditions: [{type: Ready, status: "True"}]}
  - apiVersion: work.karmada.io/v1alpha2
    kind: ResourceBinding
    metadata: {name: web}
    spec: {resource: {apiVersion: apps/v1, kind: Deployment}, clusters: [{name: a}]}
  - {apiVersion: policy.karmada.io/v1alpha1, kind: PropagationPolicy, metadata: {name: all}, spec: {placement: {}}}
steps:
  - {expect: {where: {ResourceBinding/default/web: {feasible: [Cluster/a, Cluster/b]}}}}
  - apply:
      - apiVersion: cluster.karmada.io/v1alpha1
        kind: Cluster
        metadata: {name: c}
        status:
          conditions: [{type: Ready, status: "True"}]
          apiEnablements: [{groupVersion: apps/v1, resources: [{kind: Deployment}]}]
    expect:
      where:
        ResourceBinding/default/web: {feasible: [Cluster/a, Cluster/c]}
        PropagationPolicy/default/all: {feasible: [Cluster/a, Cluster/b, Cluster/c]}
