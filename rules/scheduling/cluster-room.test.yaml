name: room is the least of free pods, free resources and what the node grades take
given:
  - apiVersion: cluster.karmada.io/v1alpha1
    kind: Cluster
    metadata: {name: a}
    status: {conditions: [{type: Ready, status: "True"}]}
  - apiVersion: cluster.karmada.io/v1alpha1
    kind: Cluster
    metadata: {name: b}
    status: {conditions: [{type: Ready, status: "True"}], resourceSummary: {allocatable: {pods: 1, cpu: 100}}}
  - apiVersion: cluster.karmada.io/v1alpha1
    kind: Cluster
    metadata: {name: c}
    status: {conditions: [{type: Ready, status: "True"}], resourceSummary: {allocatable: {pods: 100, cpu: "2500m"}}}
  - apiVersion: cluster.karmada.io/v1alpha1
    kind: Cluster
    metadata: {name: d}
    spec: {resourceModels: [{grade: 0, ranges: [{name: cpu, min: 2}]}]}
    status:
      conditions: [{type: Ready, status: "True"}]
      resourceSummary: {allocatable: {pods: 100, cpu: 100}, allocatableModelings: [{grade: 0, count: 2}]}
  - apiVersion: work.karmada.io/v1alpha2
    kind: ResourceBinding
    metadata: {name: fits}
    spec:
      replicas: 7
      replicaRequirements: {resourceRequest: {cpu: 1}}
      placement:
        replicaScheduling:
          replicaSchedulingType: Divided
          replicaDivisionPreference: Weighted
          weightPreference: {dynamicWeight: AvailableReplicas}
  - apiVersion: work.karmada.io/v1alpha2
    kind: ResourceBinding
    metadata: {name: large}
    spec:
      replicas: 8
      replicaRequirements: {resourceRequest: {cpu: 1}}
      placement:
        replicaScheduling:
          replicaSchedulingType: Divided
          replicaDivisionPreference: Weighted
          weightPreference: {dynamicWeight: AvailableReplicas}
steps:
  - expect:
      where:
        ResourceBinding/default/fits: {landing: {Cluster/b: 1, Cluster/c: 2, Cluster/d: 4}}
        ResourceBinding/default/large: {landing: {}, message: room for 7 of the 8}
