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
