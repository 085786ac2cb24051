name: NoSchedule and NoExecute block a node, and PreferNoSchedule does not
given:
  - {apiVersion: v1, kind: Node, metadata: {name: a}, spec: {taints: [{key: k, effect: NoSchedule}]}}
  - {apiVersion: v1, kind: Node, metadata: {name: b}, spec: {taints: [{key: k, effect: NoExecute}]}}
  - {apiVersion: v1, kind: Node, metadata: {name: c}, spec: {taints: [{key: k, effect: PreferNoSchedule}]}}
  - {apiVersion: v1, kind: Pod, metadata: {name: plain}}
  - apiVersion: v1
    kind: Pod
    metadata: {name: brief}
    spec: {tolerations: [{key: k, operator: Exists, effect: NoExecute, tolerationSeconds: 0}]}
  - apiVersion: v1
    kind: Pod
    metadata: {name: running}
    spec: {nodeName: c, tolerations: [{key: k, operator: Exists, effect: NoSchedule}]}
steps:
  - expect:
      blocked:
        Pod/default/plain: [Node/a, Node/b]
        Pod/default/brief: [Node/a]
        Pod/default/running: [Node/b]
---
name: a cluster never blocks a binding that already runs there
given:
  - apiVersion: cluster.karmada.io/v1alpha1
    kind: Cluster
    metadata: {name: c}
    spec: {taints: [{key: k, effect: NoSchedule}]}
    status: {conditions: [{type: Ready, status: "True"}]}
  - apiVersion: work.karmada.io/v1alpha2
    kind: ResourceBinding
    metadata: {name: there, annotations: {policy.karmada.io/applied-placement: '{}'}}
    spec: {clusters: [{name: c}], placement: {}}
  - {apiVersion: work.karmada.io/v1alpha2, kind: ResourceBinding, metadata: {name: elsewhere}, spec: {placement: {}}}
steps:
  - expect:
      blocked:
        ResourceBinding/default/there: []
        ResourceBinding/default/elsewhere: [Cluster/c]
---
name: running on one tainted cluster does not open another
given:
  - apiVersion: cluster.karmada.io/v1alpha1
    kind: Cluster
    metadata: {name: a}
    spec: {taints: [{key: k, effect: NoSchedule}]}
    status: {conditions: [{type: Ready, status: "True"}]}
  - apiVersion: cluster.karmada.io/v1alpha1
    kind: Cluster
    metadata: {name: b}
    spec: {taints: [{key: k, effect: NoSchedule}]}
    status: {conditions: [{type: Ready, status: "True"}]}
  - apiVersion: cluster.karmada.io/v1alpha1
    kind: Cluster
    metadata: {name: c}
    status: {conditions: [{type: Ready, status: "True"}]}
  - apiVersion: work.karmada.io/v1alpha2
    kind: ResourceBinding
    metadata: {name: web, annotations: {policy.karmada.io/applied-placement: "{}"}}
    spec: {clusters: [{name: a}, {name: c}], placement: {}}
steps:
  - {expect: {blocked: {ResourceBinding/default/web: [Cluster/b]}, facts: {Admission: [{target: Cluster/a}]}}}
---
name: a binding passes the taints that it tolerates
given:
  - apiVersion: cluster.karmada.io/v1alpha1
    kind: Cluster
    metadata: {name: a}
    spec: {taints: [{key: k, effect: NoSchedule}]}
    status: {conditions: [{type: Ready, status: "True"}]}
  - apiVersion: cluster.karmada.io/v1alpha1
    kind: Cluster
    metadata: {name: b}
    spec: {taints: [{key: j, effect: NoSchedule}]}
    status: {conditions: [{type: Ready, status: "True"}]}
  - apiVersion: work.karmada.io/v1alpha2
    kind: ResourceBinding
    metadata: {name: web}
    spec: {placement: {clusterTolerations: [{key: k, operator: Exists}]}}
steps:
  - {expect: {blocked: {ResourceBinding/default/web: [Cluster/b]}}}
---
name: a PreferNoSchedule taint is a block for neither kind of target
given:
  - {apiVersion: v1, kind: Node, metadata: {name: a}, spec: {taints: [{key: k, effect: PreferNoSchedule}]}}
  - apiVersion: cluster.karmada.io/v1alpha1
    kind: Cluster
    metadata: {name: c}
    status: {conditions: [{type: Ready, status: "True"}]}
steps:
  - {expect: {facts: {Block: []}}}
---
name: a placement is worked out for a binding's present tolerations and a pending pod's, and for no others
given:
  - {apiVersion: v1, kind: Node, metadata: {name: a}}
  - apiVersion: cluster.karmada.io/v1alpha1
    kind: Cluster
    metadata: {name: c}
    status: {conditions: [{type: Ready, status: "True"}]}
  - {apiVersion: v1, kind: Pod, metadata: {name: running}, spec: {nodeName: a, tolerations: [{key: running}]}}
  - {apiVersion: v1, kind: Pod, metadata: {name: waiting}, spec: {tolerations: [{key: waiting}]}}
  - apiVersion: work.karmada.io/v1alpha2
    kind: ResourceBinding
    metadata: {name: web, annotations: {policy.karmada.io/applied-placement: "{}"}}
    spec: {clusters: [{name: c}], placement: {clusterTolerations: [{key: present}]}}
steps:
  - expect:
      facts:
        Applicant: [{tolerations: ["waiting:*"]}, {tolerations: ["present:*"]}]
