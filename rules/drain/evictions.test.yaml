name: every pod leaves but a DaemonSet's and a static one, and what that costs is listed
given:
  - {apiVersion: v1, kind: Node, metadata: {name: a}, status: {conditions: [{type: Ready, status: "True"}]}}
  - {apiVersion: v1, kind: Node, metadata: {name: b}, status: {conditions: [{type: Ready, status: "True"}]}}
  - {apiVersion: v1, kind: Pod, metadata: {name: web-1, labels: {app: web}, ownerReferences: [{kind: ReplicaSet, name: web, uid: web}]}, spec: {nodeName: a, volumes: [{name: v, emptyDir: {}}]}}
  - {apiVersion: v1, kind: Pod, metadata: {name: web-2, labels: {app: web}, ownerReferences: [{kind: ReplicaSet, name: web, uid: web}]}, spec: {nodeName: b}}
  - {apiVersion: v1, kind: Pod, metadata: {name: lone-1, labels: {app: lone}, ownerReferences: [{kind: ReplicaSet, name: lone, uid: lone}]}, spec: {nodeName: a}}
  - {apiVersion: v1, kind: Pod, metadata: {name: sick-1, labels: {app: sick}, ownerReferences: [{kind: ReplicaSet, name: sick, uid: sick}]}, spec: {nodeName: a}, status: {phase: Running, conditions: [{type: Ready, status: "False"}]}}
  - {apiVersion: v1, kind: Pod, metadata: {name: sick-2, labels: {app: sick}, ownerReferences: [{kind: ReplicaSet, name: sick, uid: sick}]}, spec: {nodeName: b}}
  - {apiVersion: v1, kind: Pod, metadata: {name: agent-1, labels: {app: agent}, ownerReferences: [{kind: DaemonSet, name: agent, uid: agent}]}, spec: {nodeName: a}}
  - {apiVersion: v1, kind: Pod, metadata: {name: etcd-1, labels: {app: etcd}, ownerReferences: [{kind: Node, name: etcd, uid: etcd}]}, spec: {nodeName: a}}
  - {apiVersion: v1, kind: Pod, metadata: {name: proxy-1, labels: {app: proxy}, annotations: {kubernetes.io/config.mirror: x}}, spec: {nodeName: a}}
steps:
  - drain:
      targets: Node/a
      expect:
        waves:
          - targets: [Node/a]
            pauseSeconds: null
            landings:
              - {workload: Pod/default/lone-1, landing: {Node/b: 1}}
              - {workload: Pod/default/sick-1}
              - {workload: Pod/default/web-1}
        blocked: []
        interrupted: [{workload: Pod/default/lone-1}]
        dataLost: [{workload: Pod/default/web-1, reason: emptyDir}]
---
name: a pod that tolerates the cordon may come back, unlike one that tolerates another taint
given:
  - {apiVersion: v1, kind: Node, metadata: {name: a}, status: {allocatable: {cpu: 4, pods: 9}, conditions: [{type: Ready, status: "True"}]}}
  - {apiVersion: v1, kind: Node, metadata: {name: b}, spec: {taints: [{key: k, effect: PreferNoSchedule}]}, status: {allocatable: {cpu: 4, pods: 9}, conditions: [{type: Ready, status: "True"}]}}
  - {apiVersion: v1, kind: Pod, metadata: {name: any-1, labels: {app: any}, ownerReferences: [{kind: ReplicaSet, name: any, uid: any}]}, spec: {nodeName: a, tolerations: [{operator: Exists}]}}
  - {apiVersion: v1, kind: Pod, metadata: {name: other-1, labels: {app: other}, ownerReferences: [{kind: ReplicaSet, name: other, uid: other}]}, spec: {nodeName: a, tolerations: [{key: k, operator: Exists}]}}
  - {apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: none}, spec: {maxUnavailable: 1, selector: {matchLabels: {app: none}}}}
steps:
  - drain:
      targets: Node/a
      expect: {warnings: [{object: ReplicaSet/default/any, message: tolerate the cordon}]}
---
name: a binding leaves a cluster when its toleration ends, and is interrupted only if it is purged at once
given:
  - {apiVersion: cluster.karmada.io/v1alpha1, kind: Cluster, metadata: {name: east}, status: {conditions: [{type: Ready, status: "True"}]}}
  - {apiVersion: cluster.karmada.io/v1alpha1, kind: Cluster, metadata: {name: west}, status: {conditions: [{type: Ready, status: "True"}]}}
  - {apiVersion: work.karmada.io/v1alpha2, kind: ResourceBinding, metadata: {name: web, annotations: {policy.karmada.io/applied-placement: '{"clusterTolerations":[{"key":"taintwise/drain","operator":"Exists","effect":"NoExecute","tolerationSeconds":60}]}'}}, spec: {replicas: 2, clusters: [{name: east, replicas: 2}]}}
  - {apiVersion: work.karmada.io/v1alpha2, kind: ResourceBinding, metadata: {name: cart, annotations: {policy.karmada.io/applied-placement: '{}'}}, spec: {replicas: 2, clusters: [{name: east, replicas: 2}], failover: {cluster: {purgeMode: Directly}}}}
steps:
  - drain:
      targets: Cluster/east
      expect:
        waves:
          - pauseSeconds: 660
            landings:
              - {workload: ResourceBinding/default/cart, landing: {Cluster/west: 2}}
              - {workload: ResourceBinding/default/web}
        interrupted: [{workload: ResourceBinding/default/cart}]
---
name: in a rolling drain a duplicated binding goes back, and so it can leave its other cluster
given:
  - {apiVersion: cluster.karmada.io/v1alpha1, kind: Cluster, metadata: {name: east}, status: {conditions: [{type: Ready, status: "True"}]}}
  - {apiVersion: cluster.karmada.io/v1alpha1, kind: Cluster, metadata: {name: west}, status: {conditions: [{type: Ready, status: "True"}]}}
  - {apiVersion: work.karmada.io/v1alpha2, kind: ResourceBinding, metadata: {name: copies, annotations: {policy.karmada.io/applied-placement: '{}'}}, spec: {replicas: 2, clusters: [{name: east, replicas: 2}, {name: west, replicas: 2}]}}
  - {apiVersion: work.karmada.io/v1alpha2, kind: ResourceBinding, metadata: {name: shares, annotations: {policy.karmada.io/applied-placement: '{}'}}, spec: {replicas: 2, clusters: [{name: east, replicas: 2}], placement: {replicaScheduling: {replicaSchedulingType: Divided, replicaDivisionPreference: Aggregated}}}}
steps:
  - drain:
      targets: Cluster[]
      rolling: true
      expect:
        waves:
          - targets: [Cluster/west]
            pauseSeconds: 600
            landings: [{workload: ResourceBinding/default/copies, landing: {Cluster/east: 2}}]
          - targets: [Cluster/east]
            landings:
              - {workload: ResourceBinding/default/copies, landing: {Cluster/west: 2}}
              - {workload: ResourceBinding/default/shares, landing: {Cluster/west: 2}}
  - drain:
      targets: Cluster[]
      expect: {waves: [{targets: [Cluster/west]}], blocked: [{target: Cluster/east}, {target: Cluster/east}]}
