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
---
name: a NoExecute taint deletes a pod whatever its budget says, so the budget's hold is advisory
given:
  - {apiVersion: taintwise/v1alpha1, kind: EvictionGuard, metadata: {name: g}, spec: {respectDisruptionBudgets: true}}
  - {apiVersion: v1, kind: Node, metadata: {name: a}, spec: {taints: [{key: k, effect: NoExecute}]}}
  - apiVersion: policy/v1
    kind: PodDisruptionBudget
    metadata: {name: b}
    spec: {minAvailable: 1, selector: {}}
    status: {disruptionsAllowed: 0}
  - {apiVersion: v1, kind: Pod, metadata: {name: p}, spec: {nodeName: a}}
steps:
  - expect: {held: [{workload: Pod/default/p, advisory: true}]}
---
name: an exemption from the descheduler is advisory, unless the pod's own budget stops the eviction too
given:
  - {apiVersion: taintwise/v1alpha1, kind: EvictionGuard, metadata: {name: g}, spec: {respectDisruptionBudgets: true}}
  - {apiVersion: taintwise/v1alpha1, kind: EvictionExemption, metadata: {name: e}, spec: {taints: [k]}}
  - apiVersion: descheduler/v1alpha2
    kind: DeschedulerPolicy
    profiles:
      - name: p
        pluginConfig: [{name: RemovePodsViolatingNodeTaints}]
        plugins: {deschedule: {enabled: [RemovePodsViolatingNodeTaints]}}
  - apiVersion: v1
    kind: NodeList
    items:
      - metadata: {name: a}
        spec: {taints: [{key: k, effect: NoSchedule}]}
        status: &ready {conditions: [{type: Ready, status: "True"}]}
      - {metadata: {name: b}, status: *ready}
  - apiVersion: policy/v1
    kind: PodDisruptionBudgetList
    items:
      - {metadata: {name: b, namespace: spent}, spec: {minAvailable: 1, selector: {}}, status: {disruptionsAllowed: 0}}
      - {metadata: {name: b, namespace: roomy}, spec: {minAvailable: 0, selector: {}}, status: {disruptionsAllowed: 1}}
  - apiVersion: v1
    kind: PodList
    items:
      - {metadata: {name: p, namespace: spent, ownerReferences: &web [{kind: ReplicaSet, name: web}]}, spec: {nodeName: a}}
      - {metadata: {name: p, namespace: roomy, ownerReferences: *web}, spec: {nodeName: a}}
steps:
  - expect: {kept: [{workload: Pod/spent/p, advisory: false}, {workload: Pod/roomy/p, advisory: true}]}
---
name: no stock controller overrules what upstream itself holds back
given:
  - {apiVersion: taintwise/v1alpha1, kind: Settings, spec: {karmadaNoExecuteEviction: false}}
  - {apiVersion: v1, kind: Node, metadata: {name: dark}, status: {conditions: [{type: Ready, status: "False"}]}}
  - apiVersion: cluster.karmada.io/v1alpha1
    kind: Cluster
    metadata: {name: c}
    spec: {taints: [{key: k, effect: NoExecute}]}
    status: {conditions: [{type: Ready, status: "True"}]}
  - apiVersion: work.karmada.io/v1alpha2
    kind: ResourceBinding
    metadata: {name: w, annotations: {policy.karmada.io/applied-placement: "{}"}}
    spec: {clusters: [{name: c}], placement: {}}
steps:
  - expect:
      kept: [{workload: ResourceBinding/default/w, advisory: false}]
      held: [{target: Node/dark, advisory: false}]
      facts: {StockController: []}
  - apply:
      - {apiVersion: taintwise/v1alpha1, kind: EvictionGuard, metadata: {name: g}, spec: {namespaces: [shop], frozen: true}}
      - apiVersion: taintwise/v1alpha1
        kind: TaintPolicy
        metadata: {name: p}
        spec:
          targetKind: Cluster
          addOnConditions: [{conditionType: Ready, operator: In, statusValues: ["True"]}]
          addAfter: 1h
          taints: [{key: j, effect: NoSchedule}]
    expect:
      held: [{target: Node/dark, advisory: false}, {target: Cluster/c, advisory: false}]
      facts: {Overruled: [], AdvisoryTaintHold: []}
---
name: a held taint of our own is no advice, even beside one of a stock controller
given:
  - apiVersion: taintwise/v1alpha1
    kind: TaintPolicy
    metadata: {name: p}
    spec:
      targetKind: Node
      addOnConditions: [{conditionType: Bad, operator: In, statusValues: ["True"]}]
      addAfter: 1m
      taints: [{key: k, effect: NoSchedule}]
  - {apiVersion: v1, kind: Node, metadata: {name: a}, status: {conditions: [{type: Bad, status: "True"}, {type: DiskPressure, status: "True"}]}}
steps:
  - expect: {added: [Node/a], held: [Node/a], facts: {AdvisoryTaintHold: []}}
---
name: once the node lifecycle controller is switched off, it overrules nothing
given:
  - {apiVersion: taintwise/v1alpha1, kind: Settings, spec: {disabledControllers: [node-lifecycle-controller]}}
  - apiVersion: taintwise/v1alpha1
    kind: TaintPolicy
    metadata: {name: p}
    spec:
      targetKind: Node
      addOnConditions: [{conditionType: Bad, operator: In, statusValues: ["True"]}]
      addAfter: 1m
      taints: [{key: k, effect: NoSchedule}]
  - {apiVersion: v1, kind: Node, metadata: {name: a}, status: {conditions: [{type: Bad, status: "True"}, {type: DiskPressure, status: "True"}]}}
steps:
  - expect: {added: [Node/a], held: [Node/a], facts: {AdvisoryTaintHold: []}}
---
name: a hold on the node lifecycle controller's taint is advice while that runs
rules: |
  rule "hold-every-stock-taint"
  when
      $wish : TaintWish(by == "kubernetes", !given(), removes == false)
  then
      insertLogical(TaintHold.of($wish, "not now"));
  end
given:
  - {apiVersion: taintwise/v1alpha1, kind: Settings, spec: {disabledControllers: [taint-eviction-controller]}}
  - {apiVersion: v1, kind: Node, metadata: {name: a}, status: {conditions: [{type: Ready, status: "True"}, {type: DiskPressure, status: "True"}]}}
steps:
  - expect: {held: [{target: Node/a, advisory: true}]}
---
name: that hold binds once the controller is switched off
rules: |
  rule "hold-every-stock-taint"
  when
      $wish : TaintWish(by == "kubernetes", !given(), removes == false)
  then
      insertLogical(TaintHold.of($wish, "not now"));
  end
given:
  - {apiVersion: taintwise/v1alpha1, kind: Settings, spec: {disabledControllers: [node-lifecycle-controller]}}
  - {apiVersion: v1, kind: Node, metadata: {name: a}, status: {conditions: [{type: Ready, status: "True"}, {type: DiskPressure, status: "True"}]}}
steps:
  - expect: {held: [{target: Node/a, advisory: false}]}
