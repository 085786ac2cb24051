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
---
name: a cordoned node is not taken for an unmeasured one
given:
  - apiVersion: v1
    kind: Node
    metadata: {name: a}
    spec: {unschedulable: true}
    status: {allocatable: {cpu: 4, memory: "8Gi", pods: 110}}
  - {apiVersion: v1, kind: Pod, metadata: {name: p}}
steps:
  - {expect: {where: {Pod/default/p: {warnings: []}}}}
---
name: only a pod's own ReadWriteOncePod claim is named, and only if the pod meets the scheduler
given:
  - {apiVersion: v1, kind: Node, metadata: {name: a}, status: {allocatable: {cpu: 4, memory: "8Gi", pods: 110}}}
  - {apiVersion: v1, kind: PersistentVolume, metadata: {name: pv}}
  - apiVersion: v1
    kind: PersistentVolumeClaim
    metadata: {name: data}
    spec: {volumeName: pv, accessModes: [ReadWriteOnce]}
  - apiVersion: v1
    kind: PersistentVolumeClaim
    metadata: {name: data, namespace: shop}
    spec: {accessModes: [ReadWriteOncePod]}
  - {apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: solo}, spec: {accessModes: [ReadWriteOncePod]}}
  - {apiVersion: v1, kind: Pod, metadata: {name: db}, spec: {volumes: [{persistentVolumeClaim: {claimName: data}}]}}
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: named}
    spec: {template: {spec: {nodeName: a, volumes: [{persistentVolumeClaim: {claimName: solo}}]}}}
steps:
  - {expect: {where: {Pod/default/db: {warnings: [attach limits]}, Deployment/default/named: {warnings: []}}}}
---
name: a bound claim does not vouch for one of the same name in another namespace
given:
  - {apiVersion: v1, kind: Node, metadata: {name: a}, status: {allocatable: {cpu: 4, memory: "8Gi", pods: 110}}}
  - {apiVersion: v1, kind: PersistentVolume, metadata: {name: pv}}
  - {apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: data}, spec: {volumeName: pv}}
  - {apiVersion: v1, kind: Pod, metadata: {name: other}, spec: {nodeName: a}}
steps:
  - plan:
      apply:
        - apiVersion: apps/v1
          kind: Deployment
          metadata: {name: db}
          spec: {template: {spec: {volumes: [{persistentVolumeClaim: {claimName: data}}]}}}
        - apiVersion: apps/v1
          kind: Deployment
          metadata: {name: db, namespace: shop}
          spec: {template: {spec: {volumes: [{persistentVolumeClaim: {claimName: data}}]}}}
      expect: {warnings: [attach limits, "Deployment/shop/db: volumes: the claim data is unbound"]}
---
name: a class is missed by its name, and only by a template, since a stored pod is past admission
given:
  - {apiVersion: v1, kind: Node, metadata: {name: a}, status: {allocatable: {cpu: 4, memory: "8Gi", pods: 110}}}
  - {apiVersion: node.k8s.io/v1, kind: RuntimeClass, metadata: {name: boxed}}
  - {apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: high}, value: 10}
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: known}
    spec: {template: {spec: {runtimeClassName: boxed, priorityClassName: high}}}
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: unknown}
    spec: {template: {spec: {runtimeClassName: loose, priorityClassName: low}}}
  - {apiVersion: v1, kind: Pod, metadata: {name: stored}, spec: {runtimeClassName: loose, priorityClassName: low}}
steps:
  - expect:
      where:
        Deployment/default/known: {warnings: []}
        Deployment/default/unknown: {warnings: [RuntimeClass loose, PriorityClass low]}
        Pod/default/stored: {warnings: []}
---
name: an empty namespaceSelector needs no Namespace in the input
given:
  - {apiVersion: v1, kind: Node, metadata: {name: a}, status: {allocatable: {cpu: 4, memory: "8Gi", pods: 110}}}
  - apiVersion: v1
    kind: Pod
    metadata: {name: p}
    spec:
      affinity:
        podAntiAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
            - {topologyKey: zone, labelSelector: {matchLabels: {app: db}}, namespaceSelector: {}}
steps:
  - {expect: {where: {Pod/default/p: {warnings: []}}}}
---
name: neither copies on several clusters nor a complete division is a scaling down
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
    metadata: {name: copied}
    spec: {replicas: 2, clusters: [{name: a, replicas: 2}, {name: b, replicas: 2}]}
  - apiVersion: work.karmada.io/v1alpha2
    kind: ResourceBinding
    metadata: {name: divided}
    spec:
      replicas: 2
      clusters: [{name: a, replicas: 1}, {name: b, replicas: 1}]
      placement: {replicaScheduling: {replicaSchedulingType: Divided, replicaDivisionPreference: Weighted}}
steps:
  - expect:
      where:
        ResourceBinding/default/copied: {warnings: [apiEnablements, resourceSummary]}
        ResourceBinding/default/divided: {warnings: [apiEnablements, resourceSummary]}
