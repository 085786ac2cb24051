name: an owner is lost with its last running pod, and a bare pod with itself
given:
  - {apiVersion: v1, kind: Node, metadata: {name: a}}
  - {apiVersion: v1, kind: Node, metadata: {name: b}}
  - {apiVersion: v1, kind: Pod, metadata: {name: web-1, ownerReferences: &web [{kind: ReplicaSet, name: web}]}, spec: {nodeName: a}}
  - {apiVersion: v1, kind: Pod, metadata: {name: web-2, ownerReferences: *web}, spec: {nodeName: b}}
  - {apiVersion: v1, kind: Pod, metadata: {name: api-1, ownerReferences: &api [{kind: ReplicaSet, name: api}]}, spec: {nodeName: a}}
  - {apiVersion: v1, kind: Pod, metadata: {name: api-2, ownerReferences: *api}, spec: {nodeName: b}, status: {phase: Failed}}
  - {apiVersion: v1, kind: Pod, metadata: {name: bare}, spec: {nodeName: a}}
  - {apiVersion: v1, kind: Pod, metadata: {name: done}, spec: {nodeName: a}, status: {phase: Succeeded}}
steps:
  - plan:
      taint: {Node/a: "k:NoExecute"}
      expect: {lost: [ReplicaSet/default/api, Pod/default/bare]}
