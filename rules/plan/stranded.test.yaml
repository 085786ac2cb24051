name: a pod is stranded when the change leaves it no other node, and a pending one only if it had one
given:
  - {apiVersion: v1, kind: Node, metadata: {name: a}, spec: {taints: [{key: j, effect: NoSchedule}]}}
  - {apiVersion: v1, kind: Node, metadata: {name: b}, spec: {taints: [{key: reserved, effect: NoSchedule}]}}
  - {apiVersion: v1, kind: Pod, metadata: {name: stuck}, spec: {nodeName: a}}
  - {apiVersion: v1, kind: Pod, metadata: {name: moves}, spec: {nodeName: a, tolerations: [{key: reserved}]}}
  - {apiVersion: v1, kind: Pod, metadata: {name: waiting}, spec: {tolerations: [{key: j}]}}
  - {apiVersion: v1, kind: Pod, metadata: {name: hopeless}}
steps:
  - plan:
      taint: {Node/a: "k:NoExecute"}
      expect: {stranded: [Pod/default/stuck, Pod/default/waiting]}
