name: each strategy divides 8 replicas in its own way
given:
  - apiVersion: cluster.karmada.io/v1alpha1
    kind: Cluster
    metadata: {name: a}
    status: {conditions: [{type: Ready, status: "True"}], resourceSummary: {allocatable: {pods: 10}}}
  - apiVersion: cluster.karmada.io/v1alpha1
    kind: Cluster
    metadata: {name: b}
    status: {conditions: [{type: Ready, status: "True"}], resourceSummary: {allocatable: {pods: 30}}}
  - {apiVersion: work.karmada.io/v1alpha2, kind: ResourceBinding, metadata: {name: copied}, spec: {replicas: 8}}
  - apiVersion: work.karmada.io/v1alpha2
    kind: ResourceBinding
    metadata: {name: packed}
    spec:
      replicas: 8
      placement: {replicaScheduling: {replicaSchedulingType: Divided, replicaDivisionPreference: Aggregated}}
  - apiVersion: work.karmada.io/v1alpha2
    kind: ResourceBinding
    metadata: {name: by-room}
    spec:
      replicas: 8
      placement:
        replicaScheduling:
          replicaSchedulingType: Divided
          replicaDivisionPreference: Weighted
          weightPreference: {dynamicWeight: AvailableReplicas}
  - apiVersion: work.karmada.io/v1alpha2
    kind: ResourceBinding
    metadata: {name: by-weight}
    spec:
      replicas: 8
      placement:
        replicaScheduling:
          replicaSchedulingType: Divided
          replicaDivisionPreference: Weighted
          weightPreference:
            staticWeightList:
              - {targetCluster: {clusterNames: [a]}, weight: 3}
              - {targetCluster: {clusterNames: [b]}, weight: 1}
  - apiVersion: work.karmada.io/v1alpha2
    kind: ResourceBinding
    metadata: {name: single}
    spec: {replicas: 8, placement: {spreadConstraints: [{spreadByField: cluster, minGroups: 1, maxGroups: 1}]}}
steps:
  - expect:
      where:
        ResourceBinding/default/copied: {landing: {Cluster/a: 8, Cluster/b: 8}}
        ResourceBinding/default/packed: {landing: {Cluster/b: 8}}
        ResourceBinding/default/by-room: {landing: {Cluster/a: 2, Cluster/b: 6}}
        ResourceBinding/default/by-weight: {landing: {Cluster/a: 6, Cluster/b: 2}}
        ResourceBinding/default/single: {landing: {Cluster/b: 8}}
---
name: Duplicated ignores what is said about dividing
given:
  - apiVersion: cluster.karmada.io/v1alpha1
    kind: Cluster
    metadata: {name: a}
    status: {conditions: [{type: Ready, status: "True"}], resourceSummary: {allocatable: {pods: 10}}}
  - apiVersion: cluster.karmada.io/v1alpha1
    kind: Cluster
    metadata: {name: b}
    status: {conditions: [{type: Ready, status: "True"}], resourceSummary: {allocatable: {pods: 30}}}
  - apiVersion: work.karmada.io/v1alpha2
    kind: ResourceBinding
    metadata: {name: packed}
    spec:
      replicas: 8
      placement: {replicaScheduling: {replicaSchedulingType: Duplicated, replicaDivisionPreference: Aggregated}}
  - apiVersion: work.karmada.io/v1alpha2
    kind: ResourceBinding
    metadata: {name: by-room}
    spec:
      replicas: 8
      placement:
        replicaScheduling:
          replicaSchedulingType: Duplicated
          replicaDivisionPreference: Weighted
          weightPreference: {dynamicWeight: AvailableReplicas}
steps:
  - expect:
      where:
        ResourceBinding/default/packed: {landing: {Cluster/a: 8, Cluster/b: 8}}
        ResourceBinding/default/by-room: {landing: {Cluster/a: 8, Cluster/b: 8}}
---
name: only static weights switch a spread constraint off, and not if their weightPreference is empty
given:
  - apiVersion: cluster.karmada.io/v1alpha1
    kind: Cluster
    metadata: {name: a}
    status: {conditions: [{type: Ready, status: "True"}], resourceSummary: {allocatable: {pods: 10}}}
  - apiVersion: cluster.karmada.io/v1alpha1
    kind: Cluster
    metadata: {name: b}
    status: {conditions: [{type: Ready, status: "True"}], resourceSummary: {allocatable: {pods: 30}}}
  - apiVersion: work.karmada.io/v1alpha2
    kind: ResourceBinding
    metadata: {name: even}
    spec:
      replicas: 8
      placement:
        spreadConstraints: [{spreadByField: cluster, minGroups: 1, maxGroups: 1}]
        replicaScheduling: {replicaSchedulingType: Divided, replicaDivisionPreference: Weighted}
  - apiVersion: work.karmada.io/v1alpha2
    kind: ResourceBinding
    metadata: {name: empty}
    spec:
      replicas: 8
      placement:
        spreadConstraints: [{spreadByField: cluster, minGroups: 1, maxGroups: 1}]
        replicaScheduling: {replicaSchedulingType: Divided, replicaDivisionPreference: Weighted, weightPreference: {}}
  - apiVersion: work.karmada.io/v1alpha2
    kind: ResourceBinding
    metadata: {name: by-room}
    spec:
      replicas: 8
      placement:
        spreadConstraints: [{spreadByField: cluster, minGroups: 1, maxGroups: 1}]
        replicaScheduling:
          replicaSchedulingType: Divided
          replicaDivisionPreference: Weighted
          weightPreference:
            dynamicWeight: AvailableReplicas
            staticWeightList: [{targetCluster: {clusterNames: [a]}, weight: 1}]
  - apiVersion: work.karmada.io/v1alpha2
    kind: ResourceBinding
    metadata: {name: packed}
    spec:
      replicas: 35
      placement:
        spreadConstraints: [{spreadByField: cluster, minGroups: 1, maxGroups: 1}]
        replicaScheduling: {replicaSchedulingType: Divided, replicaDivisionPreference: Aggregated}
steps:
  - expect:
      where:
        ResourceBinding/default/even: {landing: {Cluster/a: 4, Cluster/b: 4}}
        ResourceBinding/default/empty: {landing: {Cluster/b: 8}}
        ResourceBinding/default/by-room: {landing: {Cluster/b: 8}}
        ResourceBinding/default/packed: {landing: {}}
---
name: one binding's static weights leave another's spread constraint in force
given:
  - apiVersion: cluster.karmada.io/v1alpha1
    kind: Cluster
    metadata: {name: a}
    status: {conditions: [{type: Ready, status: "True"}], resourceSummary: {allocatable: {pods: 10}}}
  - apiVersion: cluster.karmada.io/v1alpha1
    kind: Cluster
    metadata: {name: b}
    status: {conditions: [{type: Ready, status: "True"}], resourceSummary: {allocatable: {pods: 30}}}
  - apiVersion: cluster.karmada.io/v1alpha1
    kind: Cluster
    metadata: {name: c}
    status: {conditions: [{type: Ready, status: "True"}]}
  - apiVersion: work.karmada.io/v1alpha2
    kind: ResourceBinding
    metadata: {name: even, annotations: {policy.karmada.io/applied-placement: "{}"}}
    spec:
      replicas: 2
      clusters: [{name: c, replicas: 2}]
      placement: {replicaScheduling: {replicaSchedulingType: Divided, replicaDivisionPreference: Weighted}}
  - apiVersion: work.karmada.io/v1alpha2
    kind: ResourceBinding
    metadata: {name: single, annotations: {policy.karmada.io/applied-placement: "{}"}}
    spec:
      replicas: 2
      clusters: [{name: c, replicas: 2}]
      placement: {spreadConstraints: [{spreadByField: cluster, minGroups: 1, maxGroups: 1}]}
steps:
  - plan:
      taint: {Cluster/c: "k:NoExecute"}
      expect:
        landings:
          ResourceBinding/default/even: {Cluster/a: 1, Cluster/b: 1}
          ResourceBinding/default/single: {Cluster/b: 2}
---
name: the constraint by cluster says how many clusters are used, and one by provider only filters
given:
  - apiVersion: cluster.karmada.io/v1alpha1
    kind: Cluster
    metadata: {name: a}
    spec: {provider: aws}
    status: {conditions: [{type: Ready, status: "True"}]}
  - apiVersion: cluster.karmada.io/v1alpha1
    kind: Cluster
    metadata: {name: b}
    spec: {provider: aws}
    status: {conditions: [{type: Ready, status: "True"}]}
  - apiVersion: work.karmada.io/v1alpha2
    kind: ResourceBinding
    metadata: {name: one}
    spec:
      replicas: 1
      placement:
        spreadConstraints:
          - {spreadByField: provider, minGroups: 1, maxGroups: 2}
          - {spreadByField: cluster, minGroups: 1, maxGroups: 1}
  - apiVersion: work.karmada.io/v1alpha2
    kind: ResourceBinding
    metadata: {name: two}
    spec:
      replicas: 1
      placement:
        spreadConstraints:
          - {spreadByField: cluster, minGroups: 1, maxGroups: 2}
          - {spreadByField: provider, minGroups: 1, maxGroups: 1}
steps:
  - expect:
      where:
        ResourceBinding/default/one: {landing: {Cluster/a: 1}}
        ResourceBinding/default/two: {landing: {Cluster/a: 1, Cluster/b: 1}}
