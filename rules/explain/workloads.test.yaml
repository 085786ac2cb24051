name: a toleration for the key may still miss
given:
  - {apiVersion: v1, kind: Node, metadata: {name: a}, spec: {taints: [{key: k, value: "v", effect: NoSchedule}]}}
  - {apiVersion: v1, kind: Pod, metadata: {name: effect}, spec: {tolerations: [{key: k, operator: Exists, effect: NoExecute}]}}
  - {apiVersion: v1, kind: Pod, metadata: {name: value}, spec: {tolerations: [{key: k, value: w}]}}
  - {apiVersion: v1, kind: Pod, metadata: {name: right}, spec: {tolerations: [{key: k, value: v}]}}
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web}
    spec: {template: {spec: {tolerations: [{key: k, operator: Exists, effect: NoExecute}]}}}
steps:
  - expect:
      why:
        Pod/default/effect: [the effect differs]
        Pod/default/value: [value do not match]
        Pod/default/right: [through its toleration]
        Deployment/default/web: [the effect differs]
---
name: a pod stays because it tolerates a taint for ever, or because the taint only blocks
given:
  - {apiVersion: v1, kind: Node, metadata: {name: a}, spec: {taints: [{key: k, effect: NoExecute}, {key: j, effect: NoSchedule}]}}
  - apiVersion: v1
    kind: Pod
    metadata: {name: endless}
    spec: {nodeName: a, tolerations: [{key: k, operator: Exists, effect: NoExecute}]}
  - apiVersion: v1
    kind: Pod
    metadata: {name: brief}
    spec:
      nodeName: a
      tolerations: [{key: k, operator: Exists, effect: NoExecute, tolerationSeconds: 60}, {key: j, operator: Exists}]
steps:
  - expect:
      why:
        Pod/default/endless: [for ever, only keeps new workloads off]
        Pod/default/brief: [through its toleration]
