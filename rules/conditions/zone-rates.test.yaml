name: the pace of writing changes no decision
options: {enforce: [condition-taints]}
given:
  - {apiVersion: v1, kind: Node, metadata: {name: up}, status: {conditions: [{type: Ready, status: "True"}]}}
  - {apiVersion: v1, kind: Node, metadata: {name: down}, status: {conditions: [{type: Ready, status: "False"}]}}
steps:
  - expect:
      taints: {Node/down: ["node.kubernetes.io/not-ready:NoSchedule", "node.kubernetes.io/not-ready:NoExecute"]}
