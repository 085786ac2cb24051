name: under the cap, the lowest priority leaves first
given:
  - low-priority-first.yaml
  - {apiVersion: v1, kind: Node, metadata: {name: a}}
  - {apiVersion: v1, kind: Pod, metadata: {name: api, namespace: batch}, spec: {nodeName: a, priority: 1000}}
  - {apiVersion: v1, kind: Pod, metadata: {name: report, namespace: batch}, spec: {nodeName: a, priority: -10}}
  - {apiVersion: v1, kind: Pod, metadata: {name: web, namespace: batch}, spec: {nodeName: a, priority: 0}}
steps:
  - {taint: {Node/a: "drain:NoExecute"}, expect: {evicted: [Pod/batch/report]}}
  - {at: 1m, delete: [Pod/batch/report], expect: {evicted: [Pod/batch/web]}}
  - {at: 2m, delete: [Pod/batch/web], expect: {evicted: [Pod/batch/api]}}
