name: a taint that only mirrors something is reported with the option that was meant
given:
  - apiVersion: v1
    kind: Node
    metadata: {name: a}
    status: {allocatable: {cpu: 1, memory: "8Gi", pods: 110}, conditions: [{type: Ready, status: "True"}]}
  - apiVersion: cluster.karmada.io/v1alpha1
    kind: Cluster
    metadata: {name: c}
    status: {conditions: [{type: Ready, status: "True"}]}
steps:
  - {plan: {taint: {Node/a: "node.kubernetes.io/unschedulable:NoSchedule"}, expect: {warnings: [Use --cordon Node/a]}}}
  - plan:
      taint: {Node/a: "node.kubernetes.io/unreachable:NoExecute"}
      expect: {warnings: ["Use --condition Node/a=Ready=Unknown"]}
  - plan:
      taint: {Cluster/c: "cluster.karmada.io/not-ready:NoSchedule"}
      expect: {warnings: ["Use --condition Cluster/c=Ready=False"]}
  - {plan: {cordon: Node/a, expect: {warnings: []}}}
