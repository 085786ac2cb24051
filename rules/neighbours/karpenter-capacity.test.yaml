name: a pool is named when its taints and requirements let it take a Pending pod
given:
  - {apiVersion: karpenter.sh/v1, kind: NodePool, metadata: {name: burst}, spec: {template: {metadata: {labels: {team: shop}}, spec: {taints: [{key: gpu, effect: NoSchedule}, {key: soft, effect: PreferNoSchedule}], startupTaints: [{key: wait, effect: NoSchedule}], requirements: [{key: kubernetes.io/arch, operator: In, values: [arm64]}, {key: size, operator: Gte, values: ["4"]}]}}}}
  - {apiVersion: karpenter.sh/v1, kind: NodePool, metadata: {name: fixed}, spec: {replicas: 2, template: {spec: {}}}}
  - {apiVersion: v1, kind: Node, metadata: {name: a}, spec: {unschedulable: true}, status: {conditions: [{type: Ready, status: "True"}]}}
  - {apiVersion: v1, kind: Pod, metadata: {name: fits, labels: {app: fits}, ownerReferences: [{kind: ReplicaSet, name: fits, uid: fits}]}, spec: {tolerations: [{key: gpu, operator: Exists}], nodeSelector: {team: shop, size: "4", topology.kubernetes.io/zone: one}}}
  - {apiVersion: v1, kind: Pod, metadata: {name: intolerant, labels: {app: intolerant}, ownerReferences: [{kind: ReplicaSet, name: intolerant, uid: intolerant}]}, spec: {tolerations: [{key: soft, operator: Exists}]}}
  - {apiVersion: v1, kind: Pod, metadata: {name: arch, labels: {app: arch}, ownerReferences: [{kind: ReplicaSet, name: arch, uid: arch}]}, spec: {tolerations: [{key: gpu, operator: Exists}], nodeSelector: {kubernetes.io/arch: amd64}}}
  - {apiVersion: v1, kind: Pod, metadata: {name: label, labels: {app: label}, ownerReferences: [{kind: ReplicaSet, name: label, uid: label}]}, spec: {tolerations: [{key: gpu, operator: Exists}], nodeSelector: {disk: ssd}}}
  - {apiVersion: v1, kind: Pod, metadata: {name: agent, labels: {app: agent}, ownerReferences: [{kind: DaemonSet, name: agent, uid: agent}]}, spec: {tolerations: [{key: gpu, operator: Exists}]}}
  - {apiVersion: v1, kind: Pod, metadata: {name: plain, labels: {app: plain}, ownerReferences: [{kind: ReplicaSet, name: plain, uid: plain}]}, spec: {tolerations: [{key: gpu, operator: Exists}]}}
steps:
  - expect:
      where:
        Pod/default/fits: {message: "unschedulable. Karpenter's NodePool burst could make a node for it"}
        Pod/default/plain: {message: "NodePool burst could"}
      remarks:
        Pod/default/intolerant: ["it stays Pending", "Node/a"]
  - plan:
      cordon: Node/a
      expect: {evicted: []}
---
name: it is not named for a pod that it could not take
rules: |
  rule "ask" when $pod : Pod() then
      insertLogical(new SchedulingInUse());
      insertLogical(PodToPlace.of($pod, null, $pod.name().equals("fit") ? Purpose.NODE_FIT : Purpose.SCHEDULING));
  end
given:
  - {apiVersion: karpenter.sh/v1, kind: NodePool, metadata: {name: burst}, spec: {template: {spec: {taints: [{key: gpu, effect: NoSchedule}], requirements: [{key: kubernetes.io/arch, operator: In, values: [arm64]}]}}}}
  - {apiVersion: karpenter.sh/v1, kind: NodePool, metadata: {name: fixed}, spec: {replicas: 2, template: {spec: {}}}}
  - {apiVersion: v1, kind: Node, metadata: {name: a}, spec: {unschedulable: true}, status: {conditions: [{type: Ready, status: "True"}]}}
  - {apiVersion: v1, kind: Pod, metadata: {name: fits, labels: {app: fits}, ownerReferences: [{kind: ReplicaSet, name: fits, uid: fits}]}, spec: {tolerations: [{key: gpu, operator: Exists}]}}
  - {apiVersion: v1, kind: Pod, metadata: {name: fit, labels: {app: fit}, ownerReferences: [{kind: ReplicaSet, name: fit, uid: fit}]}, spec: {tolerations: [{key: gpu, operator: Exists}]}}
  - {apiVersion: v1, kind: Pod, metadata: {name: agent, labels: {app: agent}, ownerReferences: [{kind: DaemonSet, name: agent, uid: agent}]}, spec: {tolerations: [{key: gpu, operator: Exists}]}}
  - {apiVersion: v1, kind: Pod, metadata: {name: intolerant, labels: {app: intolerant}, ownerReferences: [{kind: ReplicaSet, name: intolerant, uid: intolerant}]}, spec: {tolerations: [{key: node.kubernetes.io/unschedulable, operator: Exists}]}}
  - {apiVersion: v1, kind: Pod, metadata: {name: arch, labels: {app: arch}, ownerReferences: [{kind: ReplicaSet, name: arch, uid: arch}]}, spec: {tolerations: [{key: gpu, operator: Exists}], nodeSelector: {kubernetes.io/arch: amd64}}}
  - {apiVersion: v1, kind: Pod, metadata: {name: label, labels: {app: label}, ownerReferences: [{kind: ReplicaSet, name: label, uid: label}]}, spec: {tolerations: [{key: gpu, operator: Exists}], nodeSelector: {disk: ssd}}}
steps:
  - expect:
      facts:
        PendingHint: [{words: "Karpenter's NodePool burst could make a node for it, if its limits and instance types allow."}]
        PoolRefuses: [{}, {}, {}, {}]
