name: a red pod may go to red and shared nodes, and a pod of no team anywhere
given:
  - {apiVersion: v1, kind: Node, metadata: {name: red, labels: {team: red}}}
  - {apiVersion: v1, kind: Node, metadata: {name: blue, labels: {team: blue}}}
  - {apiVersion: v1, kind: Node, metadata: {name: shared}}
  - {apiVersion: v1, kind: Pod, metadata: {name: web, labels: {team: red}}, spec: {}}
  - {apiVersion: v1, kind: Pod, metadata: {name: tool}, spec: {}}
steps:
  - expect:
      where:
        Pod/default/web: {feasible: [Node/red, Node/shared], refused: {Node/blue: refuse-node-of-other-team}}
        Pod/default/tool: {feasible: [Node/blue, Node/red, Node/shared]}
