name: a toleration matches by key, value and effect
given:
  - {apiVersion: v1, kind: Node, metadata: {name: a}, spec: {taints: [{key: k, value: "5", effect: NoSchedule}]}}
  - {apiVersion: v1, kind: Pod, metadata: {name: equal}, spec: {tolerations: [{key: k, value: "5"}]}}
  - {apiVersion: v1, kind: Pod, metadata: {name: other-value}, spec: {tolerations: [{key: k, value: "6"}]}}
  - {apiVersion: v1, kind: Pod, metadata: {name: exists}, spec: {tolerations: [{key: k, operator: Exists}]}}
  - apiVersion: v1
    kind: Pod
    metadata: {name: other-effect}
    spec: {tolerations: [{key: k, operator: Exists, effect: NoExecute}]}
  - {apiVersion: v1, kind: Pod, metadata: {name: all}, spec: {tolerations: [{operator: Exists}]}}
  - {apiVersion: v1, kind: Pod, metadata: {name: above-4}, spec: {tolerations: [{key: k, operator: Gt, value: "4"}]}}
  - {apiVersion: v1, kind: Pod, metadata: {name: above-5}, spec: {tolerations: [{key: k, operator: Gt, value: "5"}]}}
  - {apiVersion: v1, kind: Pod, metadata: {name: below-6}, spec: {tolerations: [{key: k, operator: Lt, value: "6"}]}}
  - {apiVersion: v1, kind: Pod, metadata: {name: below-5}, spec: {tolerations: [{key: k, operator: Lt, value: "5"}]}}
steps:
  - expect:
      blocked:
        Pod/default/equal: []
        Pod/default/other-value: [Node/a]
        Pod/default/exists: []
        Pod/default/other-effect: [Node/a]
        Pod/default/all: []
        Pod/default/above-4: []
        Pod/default/above-5: [Node/a]
        Pod/default/below-6: []
        Pod/default/below-5: [Node/a]
---
name: a binding may leave the key out, but Karmada knows no Gt
given:
  - apiVersion: cluster.karmada.io/v1alpha1
    kind: Cluster
    metadata: {name: c}
    spec: {taints: [{key: k, value: "5", effect: NoSchedule}]}
    status: {conditions: [{type: Ready, status: "True"}]}
  - apiVersion: work.karmada.io/v1alpha2
    kind: ResourceBinding
    metadata: {name: any-key}
    spec: {placement: {clusterTolerations: [{value: "5"}]}}
  - apiVersion: work.karmada.io/v1alpha2
    kind: ResourceBinding
    metadata: {name: other-value}
    spec: {placement: {clusterTolerations: [{value: "6"}]}}
  - apiVersion: work.karmada.io/v1alpha2
    kind: ResourceBinding
    metadata: {name: above-4}
    spec: {placement: {clusterTolerations: [{key: k, operator: Gt, value: "4"}]}}
steps:
  - expect:
      blocked:
        ResourceBinding/default/any-key: []
        ResourceBinding/default/other-value: [Cluster/c]
        ResourceBinding/default/above-4: [Cluster/c]
---
name: whatever its operator, a pod's toleration matches only its own key and effect
given:
  - {apiVersion: v1, kind: Node, metadata: {name: a}, spec: {taints: [{key: k, value: "5", effect: NoSchedule}]}}
  - {apiVersion: v1, kind: Node, metadata: {name: other-key}, spec: {taints: [{key: j, value: "5", effect: NoSchedule}]}}
  - {apiVersion: v1, kind: Node, metadata: {name: other-effect}, spec: {taints: [{key: k, value: "5", effect: NoExecute}]}}
  - &pod {apiVersion: v1, kind: Pod, metadata: {name: equal}, spec: {tolerations: [{key: k, value: "5", effect: NoSchedule}]}}
  - {<<: *pod, metadata: {name: above-4}, spec: {tolerations: [{key: k, operator: Gt, value: "4", effect: NoSchedule}]}}
  - {<<: *pod, metadata: {name: below-6}, spec: {tolerations: [{key: k, operator: Lt, value: "6", effect: NoSchedule}]}}
  - {<<: *pod, metadata: {name: any-key}, spec: {tolerations: [{operator: Exists, effect: NoSchedule}]}}
steps:
  - expect:
      blocked:
        Pod/default/equal: [Node/other-key, Node/other-effect]
        Pod/default/above-4: [Node/other-key, Node/other-effect]
        Pod/default/below-6: [Node/other-key, Node/other-effect]
        Pod/default/any-key: [Node/other-effect]
---
name: Gt and Lt each look one way, and match no value that is not a plain integer
given:
  - {apiVersion: v1, kind: Node, metadata: {name: low}, spec: {taints: [{key: k, value: "3", effect: NoSchedule}]}}
  - {apiVersion: v1, kind: Node, metadata: {name: high}, spec: {taints: [{key: k, value: "7", effect: NoSchedule}]}}
  - {apiVersion: v1, kind: Node, metadata: {name: padded}, spec: {taints: [{key: k, value: "07", effect: NoSchedule}]}}
  - {apiVersion: v1, kind: Node, metadata: {name: word}, spec: {taints: [{key: k, value: many, effect: NoSchedule}]}}
  - {apiVersion: v1, kind: Pod, metadata: {name: above-5}, spec: {tolerations: [{key: k, operator: Gt, value: "5"}]}}
  - {apiVersion: v1, kind: Pod, metadata: {name: below-5}, spec: {tolerations: [{key: k, operator: Lt, value: "5"}]}}
steps:
  - expect:
      blocked:
        Pod/default/above-5: [Node/low, Node/padded, Node/word]
        Pod/default/below-5: [Node/high, Node/padded, Node/word]
---
name: with no key a binding's operator and effect still count, and Karmada knows no Lt
given:
  - apiVersion: cluster.karmada.io/v1alpha1
    kind: Cluster
    metadata: {name: c}
    spec: {taints: [{key: k, value: "5", effect: NoSchedule}]}
    status: {conditions: [{type: Ready, status: "True"}]}
  - &binding
    apiVersion: work.karmada.io/v1alpha2
    kind: ResourceBinding
    metadata: {name: other-effect}
    spec: {placement: {clusterTolerations: [{value: "5", effect: NoExecute}]}}
  - {<<: *binding, metadata: {name: other-operator}, spec: {placement: {clusterTolerations: [{operator: Gt, value: "5"}]}}}
  - {<<: *binding, metadata: {name: below-6}, spec: {placement: {clusterTolerations: [{key: k, operator: Lt, value: "6"}]}}}
steps:
  - expect:
      blocked:
        ResourceBinding/default/other-effect: [Cluster/c]
        ResourceBinding/default/other-operator: [Cluster/c]
        ResourceBinding/default/below-6: [Cluster/c]
