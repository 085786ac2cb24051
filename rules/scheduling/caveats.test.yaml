name: a pod is told what was not checked
given:
  - {apiVersion: v1, kind: Node, metadata: {name: a}}
  - apiVersion: v1
    kind: PersistentVolumeClaim
    metadata: {name: solo}
    spec: {volumeName: pv, accessModes: [ReadWriteOncePod]}
  - {apiVersion: v1, kind: PersistentVolume, metadata: {name: pv}}
  - apiVersion: v1
    kind: Pod
    metadata: {name: odd}
    spec:
      schedulerName: volcano
      schedulingGates: [{name: wait}]
      resourceClaims: [{name: gpu}]
      volumes: [{persistentVolumeClaim: {claimName: solo}}, {persistentVolumeClaim: {claimName: gone}}]
      affinity:
        podAntiAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
            - {topologyKey: zone, labelSelector: {matchLabels: {app: db}}, namespaceSelector: {matchLabels: {app: db}}}
steps:
  - expect:
      where:
        Pod/default/odd:
          feasible: [Node/a]
          warnings:
            - no status.allocatable
            - the claim gone
            - attach limits
            - ReadWriteOncePod
            - resource claims
            - scheduling gates
            - volcano
            - no Namespace
---
name: a complete input gets no warning, and a missing RuntimeClass does
given:
  - {apiVersion: v1, kind: Node, metadata: {name: a}, status: {allocatable: {cpu: 1, memory: "8Gi", pods: 110}}}
  - {apiVersion: v1, kind: Pod, metadata: {name: plain}}
  - {apiVersion: apps/v1, kind: Deployment, metadata: {name: web}, spec: {template: {spec: {runtimeClassName: boxed}}}}
steps:
  - {expect: {where: {Pod/default/plain: {warnings: []}, Deployment/default/web: {warnings: [RuntimeClass boxed]}}}}
---
name: so is a binding
given:
  - apiVersion: cluster.karmada.io/v1alpha1
    kind: Cluster
    metadata: {name: a}
    status: {conditions: [{type: Ready, status: "True"}]}
  - apiVersion: work.karmada.io/v1alpha2
    kind: ResourceBinding
    metadata: {name: web}
    spec:
      replicas: 1
      clusters: [{name: a, replicas: 2}]
      components: [{name: x}]
      placement:
        replicaScheduling:
          replicaSchedulingType: Divided
          replicaDivisionPreference: Weighted
          weightPreference: {dynamicWeight: AvailableReplicas}
  - {apiVersion: policy.karmada.io/v1alpha1, kind: PropagationPolicy, metadata: {name: all}, spec: {placement: {}}}
steps:
  - expect:
      where:
        ResourceBinding/default/web: {warnings: [apiEnablements, resourceSummary, spec.components, scaling down]}
        PropagationPolicy/default/all: {feasible: [Cluster/a], warnings: [apiEnablements, resourceSummary, no replicas]}
---
name: a template's missing PriorityClass is named
given:
  - {apiVersion: v1, kind: Node, metadata: {name: a}, status: {allocatable: {pods: "10"}}}
  - {apiVersion: apps/v1, kind: Deployment, metadata: {name: web}, spec: {template: {spec: {priorityClassName: high}}}}
steps:
  - expect: {where: {Deployment/default/web: {warnings: [the PriorityClass high is not in the input]}}}
