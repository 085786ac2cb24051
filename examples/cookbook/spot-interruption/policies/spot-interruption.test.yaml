name: outside the window a spot interruption evicts, and maintenance waits
start: 2026-03-04T12:00:00Z
given:
  - spot-interruption.yaml
  - {apiVersion: v1, kind: Node, metadata: {name: spot}}
  - {apiVersion: v1, kind: Node, metadata: {name: steady}}
  - {apiVersion: v1, kind: Pod, metadata: {name: report, namespace: batch}, spec: {nodeName: spot}}
  - {apiVersion: v1, kind: Pod, metadata: {name: web, namespace: batch}, spec: {nodeName: steady}}
steps:
  - taint:
      Node/spot: "aws-node-termination-handler/spot-itn:NoExecute"
      Node/steady: "example.com/maintenance:NoExecute"
    expect:
      evicted: [Pod/batch/report]
      held: [Pod/batch/web]
