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
---
name: a toleration of another key or another effect leaves the default in place
given:
  - apiVersion: v1
    kind: Node
    metadata: {name: a}
    spec: {taints: [{key: node.kubernetes.io/not-ready, effect: NoExecute}]}
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: other-key}
    spec: {template: {spec: {tolerations: [{key: k, operator: Exists, effect: NoExecute}]}}}
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: other-effect}
    spec: {template: {spec: {tolerations: [{key: node.kubernetes.io/not-ready, operator: Exists, effect: NoSchedule}]}}}
steps:
  - {expect: {blocked: {Deployment/default/other-key: [], Deployment/default/other-effect: []}}}
---
name: a Deployment gets only the two default tolerations, and a propagation policy not even those
given:
  - {apiVersion: apps/v1, kind: Deployment, metadata: {name: web}, spec: {template: {spec: {}}}}
  - {apiVersion: policy.karmada.io/v1alpha1, kind: PropagationPolicy, metadata: {name: all}, spec: {placement: {}}}
steps:
  - expect:
      facts:
        Planned:
          - template: Deployment/default/web
            tolerations:
              - "node.kubernetes.io/not-ready=*:NoExecute for 300s"
              - "node.kubernetes.io/unreachable=*:NoExecute for 300s"
          - {template: PropagationPolicy/default/all, tolerations: []}
