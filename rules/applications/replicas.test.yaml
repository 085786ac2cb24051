name: a pod is a replica until it ends, and Ready only while it serves on a node that is not down
given:
  - apiVersion: v1
    kind: Node
    metadata: {name: up}
    status: {conditions: [{type: Ready, status: "True"}, {type: DiskPressure, status: "False"}]}
  - {apiVersion: v1, kind: Node, metadata: {name: down}, status: {conditions: [{type: Ready, status: "False"}]}}
  - &pod
    apiVersion: v1
    kind: Pod
    metadata: {name: serving, ownerReferences: &web [{kind: ReplicaSet, name: web}]}
    spec: {nodeName: up, tolerations: [{operator: Exists}]}
    status: {phase: Running, conditions: [{type: Ready, status: "True"}]}
  - <<: *pod
    metadata: {name: starting, ownerReferences: *web}
    status: {phase: Running, conditions: [{type: Ready, status: "False"}]}
  - {<<: *pod, metadata: {name: ending, ownerReferences: *web, deletionTimestamp: "2026-01-01T00:00:00Z"}}
  - {<<: *pod, metadata: {name: unscheduled, ownerReferences: *web}, spec: {}}
  - {<<: *pod, metadata: {name: cut-off, ownerReferences: *web}, spec: {nodeName: down, tolerations: [{operator: Exists}]}}
  - {<<: *pod, metadata: {name: ended, ownerReferences: *web}, status: {phase: Failed}}
  - {<<: *pod, metadata: {name: lone}}
steps:
  - expect:
      facts:
        Application:
          - {ref: ReplicaSet/default/web, replicas: 5, readyReplicas: 1, readyPods: [Pod/default/serving]}
          - {ref: Pod/default/lone, replicas: 1, readyReplicas: 1}
---
name: a Deployment or StatefulSet has the replicas that it asks for if it has fewer pods, and a Job has only its pods
given:
  - &deployment
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web}
    spec: {replicas: 3, selector: {matchLabels: {app: web}}, template: {metadata: {labels: {app: web}}, spec: {}}}
  - {<<: *deployment, kind: StatefulSet, metadata: {name: db}, spec: {replicas: 2, template: {spec: {}}}}
  - {<<: *deployment, kind: StatefulSet, metadata: {name: shrinking}, spec: {replicas: 0, template: {spec: {}}}}
  - {apiVersion: batch/v1, kind: Job, metadata: {name: batch}, spec: {parallelism: 4, template: {spec: {}}}}
  - {apiVersion: v1, kind: Pod, metadata: {name: web-1, labels: {app: web}, ownerReferences: [{kind: ReplicaSet, name: web-x}]}}
  - {apiVersion: v1, kind: Pod, metadata: {name: db-0, ownerReferences: [{kind: StatefulSet, name: db}]}}
  - {apiVersion: v1, kind: Pod, metadata: {name: shrinking-0, ownerReferences: [{kind: StatefulSet, name: shrinking}]}}
  - {apiVersion: v1, kind: Pod, metadata: {name: batch-1, ownerReferences: [{kind: Job, name: batch}]}}
steps:
  - expect:
      facts:
        Application:
          - {ref: Deployment/default/web, replicas: 3, readyReplicas: 0}
          - {ref: StatefulSet/default/db, replicas: 2}
          - {ref: StatefulSet/default/shrinking, replicas: 1}
          - {ref: Job/default/batch, replicas: 1}
---
name: a binding's replicas are Ready where they are not unhealthy and their cluster is not down
given:
  - &cluster
    apiVersion: cluster.karmada.io/v1alpha1
    kind: Cluster
    metadata: {name: up}
    status: {conditions: [{type: Ready, status: "True"}, {type: CompleteAPIEnablements, status: "False"}]}
  - {<<: *cluster, metadata: {name: crashing}}
  - {<<: *cluster, metadata: {name: down}, status: {conditions: [{type: Ready, status: "Unknown"}]}}
  - apiVersion: work.karmada.io/v1alpha2
    kind: ResourceBinding
    metadata: {name: spread}
    spec: {replicas: 1, clusters: [{name: up, replicas: 1}, {name: crashing, replicas: 2}, {name: down, replicas: 4}], placement: {}}
    status: {aggregatedStatus: [{clusterName: up, health: Healthy}, {clusterName: crashing, health: Unhealthy}]}
  - apiVersion: work.karmada.io/v1alpha2
    kind: ResourceBinding
    metadata: {name: short}
    spec: {replicas: 5, clusters: [{name: crashing, replicas: 3}], placement: {}}
steps:
  - expect:
      facts:
        Application:
          - {ref: ResourceBinding/default/spread, replicas: 7, readyReplicas: 1}
          - {ref: ResourceBinding/default/short, replicas: 5, readyReplicas: 3}
