name: a node that would evict the pod again is no destination
given:
  - {apiVersion: taintwise/v1alpha1, kind: EvictionGuard, metadata: {name: g}, spec: {requireDestination: true}}
  - {apiVersion: v1, kind: Node, metadata: {name: a}, spec: {taints: [{key: k, effect: NoExecute}]}}
  - {apiVersion: v1, kind: Node, metadata: {name: b}, spec: {taints: [{key: j, effect: NoExecute}]}}
  - apiVersion: v1
    kind: Pod
    metadata: {name: brief}
    spec: {nodeName: a, tolerations: [{key: j, operator: Exists, effect: NoExecute, tolerationSeconds: 60}]}
  - {apiVersion: v1, kind: Pod, metadata: {name: lasting}, spec: {nodeName: a, tolerations: [{key: j}]}}
steps:
  - {expect: {held: [Pod/default/brief], evicted: [Pod/default/lasting]}}
---
name: nor is one whose taint only waits for its delay
given:
  - {apiVersion: taintwise/v1alpha1, kind: EvictionGuard, metadata: {name: g}, spec: {requireDestination: true}}
  - apiVersion: taintwise/v1alpha1
    kind: TaintPolicy
    metadata: {name: g}
    spec:
      targetKind: Node
      addOnConditions: [{conditionType: Sick, operator: In, statusValues: ["True"]}]
      addAfter: "5m"
      taints: [{key: sick, effect: NoExecute}]
  - {apiVersion: v1, kind: Node, metadata: {name: a}}
  - {apiVersion: v1, kind: Node, metadata: {name: b}}
  - {apiVersion: v1, kind: Pod, metadata: {name: p}, spec: {nodeName: a}}
steps:
  - {condition: {Node/b: "Sick=True"}, taint: {Node/a: "k:NoExecute"}, expect: {held: [Pod/default/p, Node/b]}}
---
name: a time limit rules out only the nodes that have its taint as NoExecute
given:
  - {apiVersion: taintwise/v1alpha1, kind: EvictionGuard, metadata: {name: g}, spec: {requireDestination: true}}
  - {apiVersion: v1, kind: Node, metadata: {name: a}, spec: {taints: [{key: k, effect: NoExecute}]}}
  - {apiVersion: v1, kind: Node, metadata: {name: b}, spec: {taints: [{key: j, effect: NoExecute}]}}
  - {apiVersion: v1, kind: Node, metadata: {name: c}, spec: {taints: [{key: j, effect: PreferNoSchedule}]}}
  - apiVersion: v1
    kind: Pod
    metadata: {name: p}
    spec: {nodeName: a, tolerations: [{key: j, operator: Exists, effect: NoExecute, tolerationSeconds: 60}]}
steps:
  - {expect: {evicted: [Pod/default/p]}}
---
name: the scheduler itself does use a node that will evict the pod
given:
  - apiVersion: taintwise/v1alpha1
    kind: TaintPolicy
    metadata: {name: p}
    spec:
      targetKind: Node
      addOnConditions: [{conditionType: Sick, operator: In, statusValues: ["True"]}]
      addAfter: "5m"
      taints: [{key: sick, effect: NoExecute}]
  - {apiVersion: v1, kind: Node, metadata: {name: a}, spec: {taints: [{key: k, effect: NoExecute}]}}
  - {apiVersion: v1, kind: Node, metadata: {name: b}, status: {conditions: [{type: Sick, status: "True"}]}}
  - apiVersion: v1
    kind: Pod
    metadata: {name: p}
    spec: {nodeName: a, tolerations: [{key: k, operator: Exists, effect: NoExecute, tolerationSeconds: 60}]}
steps:
  - {expect: {held: [Node/b], where: {Pod/default/p: {feasible: [Node/a, Node/b]}}}}
---
name: a node that waits for a NoSchedule taint is still a destination
given:
  - {apiVersion: taintwise/v1alpha1, kind: EvictionGuard, metadata: {name: g}, spec: {requireDestination: true}}
  - apiVersion: taintwise/v1alpha1
    kind: TaintPolicy
    metadata: {name: p}
    spec:
      targetKind: Node
      addOnConditions: [{conditionType: Sick, operator: In, statusValues: ["True"]}]
      addAfter: "5m"
      taints: [{key: sick, effect: NoSchedule}]
  - {apiVersion: v1, kind: Node, metadata: {name: a}, spec: {taints: [{key: k, effect: NoExecute}]}}
  - {apiVersion: v1, kind: Node, metadata: {name: b}, status: {conditions: [{type: Sick, status: "True"}]}}
  - {apiVersion: v1, kind: Pod, metadata: {name: p}, spec: {nodeName: a}}
steps:
  - {expect: {held: [Node/b], evicted: [Pod/default/p]}}
---
name: a node that a cap spares from a NoExecute taint is still a destination
given:
  - {apiVersion: taintwise/v1alpha1, kind: EvictionGuard, metadata: {name: g}, spec: {requireDestination: true}}
  - apiVersion: taintwise/v1alpha1
    kind: TaintPolicy
    metadata: {name: p}
    spec:
      targetKind: Node
      addOnConditions: [{conditionType: Sick, operator: In, statusValues: ["True"]}]
      maxTainted: 1
      taints: [{key: sick, effect: NoExecute}]
  - apiVersion: v1
    kind: Node
    metadata: {name: a}
    spec: {taints: [{key: sick, effect: NoExecute}]}
    status: {conditions: [{type: Sick, status: "True"}]}
  - {apiVersion: v1, kind: Node, metadata: {name: b}, status: {conditions: [{type: Sick, status: "True"}]}}
  - {apiVersion: v1, kind: Pod, metadata: {name: p}, spec: {nodeName: a}}
steps:
  - {expect: {held: [Node/b], evicted: [Pod/default/p]}}
---
name: a node that waits to lose a tolerated NoExecute taint is still a destination
given:
  - {apiVersion: taintwise/v1alpha1, kind: EvictionGuard, metadata: {name: g}, spec: {requireDestination: true}}
  - apiVersion: taintwise/v1alpha1
    kind: TaintPolicy
    metadata: {name: p}
    spec:
      targetKind: Node
      addOnConditions: [{conditionType: Sick, operator: In, statusValues: ["True"]}]
      removeOnConditions: [{conditionType: Sick, operator: In, statusValues: ["False"]}]
      removeAfter: "5m"
      taints: [{key: sick, effect: NoExecute}]
  - {apiVersion: v1, kind: Node, metadata: {name: a}, spec: {taints: [{key: k, effect: NoExecute}]}}
  - apiVersion: v1
    kind: Node
    metadata: {name: b}
    spec: {taints: [{key: sick, effect: NoExecute}]}
    status: {conditions: [{type: Sick, status: "False"}]}
  - {apiVersion: v1, kind: Pod, metadata: {name: p}, spec: {nodeName: a, tolerations: [{key: sick}]}}
steps:
  - {expect: {held: [Node/b], evicted: [Pod/default/p]}}
