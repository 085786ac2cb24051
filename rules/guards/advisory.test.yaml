name: a hold is advisory unless the stock controller is switched off
given:
  - {apiVersion: taintwise/v1alpha1, kind: Settings, spec: {disabledControllers: [karmada-taint-manager]}}
  - {apiVersion: taintwise/v1alpha1, kind: EvictionGuard, metadata: {name: g}, spec: {frozen: true}}
  - {apiVersion: v1, kind: Node, metadata: {name: a}, spec: {taints: [{key: k, effect: NoExecute}]}}
  - apiVersion: cluster.karmada.io/v1alpha1
    kind: Cluster
    metadata: {name: c}
    spec: {taints: [{key: k, effect: NoExecute}]}
    status: {conditions: [{type: Ready, status: "True"}]}
  - {apiVersion: v1, kind: Pod, metadata: {name: p}, spec: {nodeName: a}}
  - apiVersion: work.karmada.io/v1alpha2
    kind: ResourceBinding
    metadata: {name: w, annotations: {policy.karmada.io/applied-placement: '{}'}}
    spec: {clusters: [{name: c}], placement: {}}
steps:
  - expect:
      held: [{workload: Pod/default/p, advisory: true}, {workload: ResourceBinding/default/w, advisory: false}]
---
name: a delay of our own taint is no advice, even beside a stock controller's taint
given:
  - apiVersion: taintwise/v1alpha1
    kind: TaintPolicy
    metadata: {name: p}
    spec:
      targetKind: Node
      addOnConditions: [{conditionType: Bad, operator: In, statusValues: ["True"]}]
      removeOnConditions: [{conditionType: Bad, operator: In, statusValues: ["False"]}]
      taints: [{key: k, effect: NoSchedule}]
      addAfter: 1m
  - {apiVersion: v1, kind: Node, metadata: {name: a}, status: {conditions: [{type: Bad, status: "True"}, {type: DiskPressure, status: "True"}]}}
steps:
  - expect:
      held: [{target: Node/a, advisory: false}]
