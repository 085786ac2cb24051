# A shop on six nodes in three zones, with the weaknesses that `drain` and `resilience` find:
#   cart      has both replicas in zone a
#   search    has both replicas on one node, with an index in an emptyDir
#   web       must stay evenly spread, so it cannot refill a lost zone
#   postgres  is a StatefulSet with a volume in each zone
#   ledger    has one replica, and a budget that wants one
# api has none. The agent is a DaemonSet.
apiVersion: v1
kind: NodeList
items:
  - metadata:
      name: shop-a1
      labels: {pool: shop, kubernetes.io/hostname: shop-a1, topology.kubernetes.io/zone: a}
    status: &node
      allocatable: {cpu: "8", memory: 32Gi, pods: "110"}
      conditions: [{type: Ready, status: "True"}]
  - metadata:
      name: shop-a2
      labels: {pool: shop, kubernetes.io/hostname: shop-a2, topology.kubernetes.io/zone: a}
    status: *node
  - metadata:
      name: shop-b1
      labels: {pool: shop, kubernetes.io/hostname: shop-b1, topology.kubernetes.io/zone: b}
    status: *node
  - metadata:
      name: shop-b2
      labels: {pool: shop, kubernetes.io/hostname: shop-b2, topology.kubernetes.io/zone: b}
    status: *node
  - metadata:
      name: shop-c1
      labels: {pool: shop, kubernetes.io/hostname: shop-c1, topology.kubernetes.io/zone: c}
    status: *node
  - metadata:
      name: shop-c2
      labels: {pool: shop, kubernetes.io/hostname: shop-c2, topology.kubernetes.io/zone: c}
    status: *node
---
apiVersion: v1
kind: PodList
items:
  - metadata: &api
      name: api-6d4f9-x7
      namespace: store
      labels: {app: api, pod-template-hash: 6d4f9}
      ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: api-6d4f9, uid: api, controller: true}]
    spec: &api-spec
      nodeName: shop-a1
      containers: [{name: main, resources: {requests: {cpu: "1", memory: 1Gi}}}]
      tolerations: &defaults
        - {key: node.kubernetes.io/not-ready, operator: Exists, effect: NoExecute, tolerationSeconds: 300}
        - {key: node.kubernetes.io/unreachable, operator: Exists, effect: NoExecute, tolerationSeconds: 300}
    status: &ready {phase: Running, conditions: [{type: Ready, status: "True"}]}
  - metadata: {<<: *api, name: api-6d4f9-qm}
    spec: {<<: *api-spec, nodeName: shop-b1}
    status: *ready
  - metadata: {<<: *api, name: api-6d4f9-k2}
    spec: {<<: *api-spec, nodeName: shop-c1}
    status: *ready
  - metadata: {<<: *api, name: api-6d4f9-zp}
    spec: {<<: *api-spec, nodeName: shop-c2}
    status: *ready
  - metadata: &cart
      name: cart-6d4f9-x7
      namespace: store
      labels: {app: cart, pod-template-hash: 6d4f9}
      ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: cart-6d4f9, uid: cart, controller: true}]
    spec: &cart-spec
      nodeName: shop-a1
      containers: [{name: main, resources: {requests: {cpu: 500m, memory: 1Gi}}}]
      tolerations: *defaults
    status: *ready
  - metadata: {<<: *cart, name: cart-6d4f9-qm}
    spec: {<<: *cart-spec, nodeName: shop-a2}
    status: *ready
  - metadata: &search
      name: search-6d4f9-x7
      namespace: store
      labels: {app: search, pod-template-hash: 6d4f9}
      ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: search-6d4f9, uid: search, controller: true}]
    spec: &search-spec
      nodeName: shop-b2
      containers: [{name: main, resources: {requests: {cpu: "1", memory: 1Gi}}}]
      tolerations: *defaults
      volumes: [{name: index, emptyDir: {}}]
    status: *ready
  - metadata: {<<: *search, name: search-6d4f9-qm}
    spec: {<<: *search-spec, nodeName: shop-b2}
    status: *ready
  - metadata: &web
      name: web-6d4f9-x7
      namespace: store
      labels: {app: web, pod-template-hash: 6d4f9}
      ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: web-6d4f9, uid: web, controller: true}]
    spec: &web-spec
      nodeName: shop-a1
      containers: [{name: main, resources: {requests: {cpu: "1", memory: 1Gi}}}]
      tolerations: *defaults
      topologySpreadConstraints:
        - {maxSkew: 1, topologyKey: topology.kubernetes.io/zone, whenUnsatisfiable: DoNotSchedule, labelSelector: {matchLabels: {app: web}}}
    status: *ready
  - metadata: {<<: *web, name: web-6d4f9-qm}
    spec: {<<: *web-spec, nodeName: shop-a2}
    status: *ready
  - metadata: {<<: *web, name: web-6d4f9-k2}
    spec: {<<: *web-spec, nodeName: shop-b1}
    status: *ready
  - metadata: {<<: *web, name: web-6d4f9-zp}
    spec: {<<: *web-spec, nodeName: shop-b2}
    status: *ready
  - metadata: {<<: *web, name: web-6d4f9-w9}
    spec: {<<: *web-spec, nodeName: shop-c1}
    status: *ready
  - metadata: {<<: *web, name: web-6d4f9-tc}
    spec: {<<: *web-spec, nodeName: shop-c2}
    status: *ready
  - metadata: &postgres
      name: postgres-0
      namespace: store
      labels: {app: postgres}
      ownerReferences: [{apiVersion: apps/v1, kind: StatefulSet, name: postgres, uid: postgres, controller: true}]
    spec: &postgres-spec
      nodeName: shop-a2
      containers: [{name: main, resources: {requests: {cpu: "2", memory: 1Gi}}}]
      tolerations: *defaults
      volumes: [{name: data, persistentVolumeClaim: {claimName: data-postgres-0}}]
    status: *ready
  - metadata: {<<: *postgres, name: postgres-1}
    spec: {<<: *postgres-spec, nodeName: shop-b1, volumes: [{name: data, persistentVolumeClaim: {claimName: data-postgres-1}}]}
    status: *ready
  - metadata: {<<: *postgres, name: postgres-2}
    spec: {<<: *postgres-spec, nodeName: shop-c1, volumes: [{name: data, persistentVolumeClaim: {claimName: data-postgres-2}}]}
    status: *ready
  - metadata: &ledger
      name: ledger-6d4f9-x7
      namespace: store
      labels: {app: ledger, pod-template-hash: 6d4f9}
      ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: ledger-6d4f9, uid: ledger, controller: true}]
    spec: &ledger-spec
      nodeName: shop-c2
      containers: [{name: main, resources: {requests: {cpu: 500m, memory: 1Gi}}}]
      tolerations: *defaults
    status: *ready
  - metadata: &agent
      name: agent-x7
      namespace: store
      labels: {app: agent}
      ownerReferences: [{apiVersion: apps/v1, kind: DaemonSet, name: agent, uid: agent, controller: true}]
    spec: &agent-spec
      nodeName: shop-a1
      containers: [{name: main, resources: {requests: {cpu: 100m, memory: 1Gi}}}]
      tolerations: [{operator: Exists}]
    status: *ready
  - metadata: {<<: *agent, name: agent-qm}
    spec: {<<: *agent-spec, nodeName: shop-a2}
    status: *ready
  - metadata: {<<: *agent, name: agent-k2}
    spec: {<<: *agent-spec, nodeName: shop-b1}
    status: *ready
  - metadata: {<<: *agent, name: agent-zp}
    spec: {<<: *agent-spec, nodeName: shop-b2}
    status: *ready
  - metadata: {<<: *agent, name: agent-w9}
    spec: {<<: *agent-spec, nodeName: shop-c1}
    status: *ready
  - metadata: {<<: *agent, name: agent-tc}
    spec: {<<: *agent-spec, nodeName: shop-c2}
    status: *ready
---
apiVersion: policy/v1
kind: PodDisruptionBudgetList
items:
  - metadata: {name: api, namespace: store}
    spec: {maxUnavailable: 2, selector: {matchLabels: {app: api}}}
  - metadata: {name: postgres, namespace: store}
    spec: {maxUnavailable: 1, selector: {matchLabels: {app: postgres}}}
  - metadata: {name: ledger, namespace: store}
    spec: {minAvailable: 1, selector: {matchLabels: {app: ledger}}}
---
apiVersion: v1
kind: PersistentVolumeClaimList
items:
  - {metadata: {name: data-postgres-0, namespace: store}, spec: {volumeName: disk-0}}
  - {metadata: {name: data-postgres-1, namespace: store}, spec: {volumeName: disk-1}}
  - {metadata: {name: data-postgres-2, namespace: store}, spec: {volumeName: disk-2}}
---
apiVersion: v1
kind: PersistentVolumeList
items:
  - metadata: {name: disk-0, labels: {topology.kubernetes.io/zone: a}}
  - metadata: {name: disk-1, labels: {topology.kubernetes.io/zone: b}}
  - metadata: {name: disk-2, labels: {topology.kubernetes.io/zone: c}}
