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
