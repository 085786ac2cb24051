# The descheduler drains the node in maintenance, but not its DaemonSet pod, and not the spot node.
apiVersion: descheduler/v1alpha2
kind: DeschedulerPolicy
maxNoOfPodsToEvictPerNode: 1
profiles:
  - name: taints
    pluginConfig:
      - name: RemovePodsViolatingNodeTaints
        args: {excludedTaints: [example.com/spot]}
    plugins:
      deschedule: {enabled: [RemovePodsViolatingNodeTaints]}
---
apiVersion: v1
kind: NodeList
items:
  - metadata: {name: worker-1}
    spec: {taints: [{key: example.com/maintenance, effect: NoSchedule}]}
    status: {conditions: [{type: Ready, status: "True"}]}
  - metadata: {name: worker-2}
    spec: {taints: [{key: example.com/spot, effect: NoSchedule}]}
    status: {conditions: [{type: Ready, status: "True"}]}
---
apiVersion: v1
kind: PodList
items:
  - metadata: {name: api-1, namespace: shop, ownerReferences: [{kind: ReplicaSet, name: api, uid: api}]}
    spec: {nodeName: worker-1}
  - metadata: {name: api-2, namespace: shop, ownerReferences: [{kind: ReplicaSet, name: api, uid: api}]}
    spec: {nodeName: worker-1}
  - metadata: {name: api-3, namespace: shop, ownerReferences: [{kind: ReplicaSet, name: api, uid: api}]}
    spec: {nodeName: worker-2}
  - metadata: {name: logs-1, namespace: ops, ownerReferences: [{kind: DaemonSet, name: logs, uid: logs}]}
    spec: {nodeName: worker-1}
