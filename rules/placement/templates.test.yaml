name: templates get the tolerations that their pods would
given:
  - {apiVersion: v1, kind: Node, metadata: {name: a}, spec: {taints: [{key: node.kubernetes.io/not-ready, effect: NoExecute}]}}
  - apiVersion: v1
    kind: Node
    metadata: {name: b}
    status: {conditions: [{type: Ready, status: "True"}, {type: DiskPressure, status: "True"}]}
  - apiVersion: v1
    kind: Node
    metadata: {name: c}
    status: {conditions: [{type: Ready, status: "True"}, {type: NetworkUnavailable, status: "True"}]}
  - {apiVersion: apps/v1, kind: Deployment, metadata: {name: web}, spec: {template: {spec: {}}}}
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: picky}
    spec: {template: {spec: {tolerations: [{key: node.kubernetes.io/not-ready, value: x}]}}}
  - {apiVersion: apps/v1, kind: DaemonSet, metadata: {name: logs}, spec: {template: {spec: {}}}}
  - {apiVersion: apps/v1, kind: DaemonSet, metadata: {name: cni}, spec: {template: {spec: {hostNetwork: true}}}}
  - apiVersion: batch/v1
    kind: CronJob
    metadata: {name: nightly}
    spec: {jobTemplate: {spec: {template: {spec: {tolerations: [{operator: Exists}]}}}}}
steps:
  - expect:
      blocked:
        Deployment/default/web: [Node/b, Node/c]
        Deployment/default/picky: [Node/a, Node/b, Node/c]
        DaemonSet/default/logs: [Node/c]
        DaemonSet/default/cni: []
        CronJob/default/nightly: []
---
name: a propagation policy has only its own tolerations
given:
  - apiVersion: cluster.karmada.io/v1alpha1
    kind: Cluster
    metadata: {name: c}
    spec: {taints: [{key: k, effect: NoSchedule}]}
    status: {conditions: [{type: Ready, status: "True"}]}
  - apiVersion: cluster.karmada.io/v1alpha1
    kind: Cluster
    metadata: {name: d}
    status: {conditions: [{type: Ready, status: "False"}]}
  - apiVersion: policy.karmada.io/v1alpha1
    kind: PropagationPolicy
    metadata: {name: web}
    spec: {placement: {clusterTolerations: [{key: k, operator: Exists}]}}
steps:
  - expect:
      blocked:
        PropagationPolicy/default/web: [Cluster/d]
