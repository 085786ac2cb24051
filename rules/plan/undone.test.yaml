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
---
name: each undone change gets the option for its own taint and direction
given:
  - apiVersion: v1
    kind: Node
    metadata: {name: a}
    status: {allocatable: {pods: 110}, conditions: [{type: Ready, status: "True"}]}
  - apiVersion: v1
    kind: Node
    metadata: {name: b}
    spec: {unschedulable: true, taints: [{key: node.kubernetes.io/unschedulable, effect: NoSchedule}]}
    status: {allocatable: {pods: 110}, conditions: [{type: Ready, status: "True"}]}
steps:
  - plan:
      taint: {Node/a: ["node.kubernetes.io/unschedulable:NoSchedule", "node.kubernetes.io/disk-pressure:NoSchedule"]}
      untaint: {Node/b: "node.kubernetes.io/unschedulable:NoSchedule"}
      expect: {warnings: [Use --cordon Node/a, "Use --condition Node/a=DiskPressure=True", Use --uncordon Node/b]}
---
name: a taint that a policy takes off again calls for a condition, and not for a cordon
given:
  - apiVersion: taintwise/v1alpha1
    kind: TaintPolicy
    metadata: {name: p}
    spec:
      targetKind: Node
      addOnConditions: [{conditionType: Sick, operator: In, statusValues: ["True"]}]
      removeOnConditions: [{conditionType: Sick, operator: In, statusValues: ["False"]}]
      taints: [{key: sick, effect: NoSchedule}]
  - apiVersion: v1
    kind: Node
    metadata: {name: a}
    status: {allocatable: {pods: 110}, conditions: [{type: Sick, status: "False"}]}
steps:
  - {plan: {taint: {Node/a: "sick:NoSchedule"}, expect: {warnings: ["Use --condition, to change what calls for that"]}}}
