name: under the cap, the lowest priority leaves first
given:
  - low-priority-first.yaml
  - {apiVersion: v1, kind: Node, metadata: {name: a}}
  - {apiVersion: v1, kind: Pod, metadata: {name: api}, spec: {nodeName: a, priority: 1000}}
  - {apiVersion: v1, kind: Pod, metadata: {name: batch}, spec: {nodeName: a, priority: -10}}
  - {apiVersion: v1, kind: Pod, metadata: {name: web}, spec: {nodeName: a, priority: 0}}
steps:
  - {taint: {Node/a: "drain:NoExecute"}, expect: {evicted: [Pod/default/batch]}}
  - {at: 1m, delete: [Pod/default/batch], expect: {evicted: [Pod/default/web]}}
  - {at: 2m, delete: [Pod/default/web], expect: {evicted: [Pod/default/api]}}
