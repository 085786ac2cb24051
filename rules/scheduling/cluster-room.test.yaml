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
---
name: if no cluster reports its resources, nothing limits the room
given:
  - apiVersion: cluster.karmada.io/v1alpha1
    kind: Cluster
    metadata: {name: a}
    status: {conditions: [{type: Ready, status: "True"}]}
  - apiVersion: work.karmada.io/v1alpha2
    kind: ResourceBinding
    metadata: {name: web}
    spec:
      replicas: 500
      placement: {replicaScheduling: {replicaSchedulingType: Divided, replicaDivisionPreference: Aggregated}}
steps:
  - {expect: {where: {ResourceBinding/default/web: {landing: {Cluster/a: 500}}}}}
---
name: node grades replace the pool of free resources, and do not limit replicas that ask for nothing
given:
  - apiVersion: cluster.karmada.io/v1alpha1
    kind: Cluster
    metadata: {name: a}
    spec: {resourceModels: [{grade: 0, ranges: [{name: cpu, min: 4}]}]}
    status:
      conditions: [{type: Ready, status: "True"}]
      resourceSummary: {allocatable: {pods: 200, cpu: 1}, allocatableModelings: [{grade: 0, count: 1}]}
  - apiVersion: work.karmada.io/v1alpha2
    kind: ResourceBinding
    metadata: {name: sized}
    spec:
      replicas: 4
      replicaRequirements: {resourceRequest: {cpu: 1}}
      placement: {replicaScheduling: {replicaSchedulingType: Divided, replicaDivisionPreference: Aggregated}}
  - apiVersion: work.karmada.io/v1alpha2
    kind: ResourceBinding
    metadata: {name: unsized}
    spec:
      replicas: 200
      placement: {replicaScheduling: {replicaSchedulingType: Divided, replicaDivisionPreference: Aggregated}}
steps:
  - expect:
      where:
        ResourceBinding/default/sized: {landing: {Cluster/a: 4}}
        ResourceBinding/default/unsized: {landing: {Cluster/a: 200}}
