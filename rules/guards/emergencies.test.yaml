name: an eviction for an emergency taint passes maxEvictions and takes no place
given:
  - {apiVersion: taintwise/v1alpha1, kind: EvictionGuard, metadata: {name: g}, spec: {maxEvictions: 1, emergencyTaints: [fire]}}
  - {apiVersion: v1, kind: Node, metadata: {name: a}, spec: {taints: [{key: k, effect: NoExecute}]}}
  - {apiVersion: v1, kind: Node, metadata: {name: b}, spec: {taints: [{key: fire, effect: NoExecute}]}}
  - apiVersion: v1
    kind: PodList
    items:
      - {metadata: {name: burning-1}, spec: {nodeName: b}}
      - {metadata: {name: burning-2}, spec: {nodeName: b}}
      - {metadata: {name: p}, spec: {nodeName: a}}
      - {metadata: {name: q}, spec: {nodeName: a}}
steps:
  - expect: {evicted: [Pod/default/burning-1, Pod/default/burning-2, Pod/default/p], held: [Pod/default/q]}
---
name: an emergency taint is named by its key, its key and value, or a prefix
given:
  - apiVersion: taintwise/v1alpha1
    kind: EvictionGuard
    metadata: {name: g}
    spec: {windows: [{from: "01:00", to: "02:00"}], emergencyTaints: [fire, disk=dead, "spot.example.com/*"]}
  - apiVersion: v1
    kind: NodeList
    items:
      - {metadata: {name: a}, spec: {taints: [{key: fire, value: big, effect: NoExecute}]}}
      - {metadata: {name: b}, spec: {taints: [{key: disk, value: dead, effect: NoExecute}]}}
      - {metadata: {name: c}, spec: {taints: [{key: spot.example.com/reclaimed, effect: NoExecute}]}}
      - {metadata: {name: d}, spec: {taints: [{key: disk, value: slow, effect: NoExecute}]}}
      - {metadata: {name: e}, spec: {taints: [{key: firewall, effect: NoExecute}]}}
  - apiVersion: v1
    kind: PodList
    items:
      - {metadata: {name: key}, spec: {nodeName: a}}
      - {metadata: {name: value}, spec: {nodeName: b}}
      - {metadata: {name: prefix}, spec: {nodeName: c}}
      - {metadata: {name: other-value}, spec: {nodeName: d}}
      - {metadata: {name: other-key}, spec: {nodeName: e}}
steps:
  - expect:
      evicted: [Pod/default/key, Pod/default/value, Pod/default/prefix]
      held: [{workload: Pod/default/other-value, until: 1h}, {workload: Pod/default/other-key, until: 1h}]
---
name: a coming emergency keeps a deadline that falls outside the windows, unless another guard's are closed
given:
  - apiVersion: taintwise/v1alpha1
    kind: EvictionGuardList
    items:
      - {metadata: {name: g}, spec: {windows: &night [{from: "01:00", to: "02:00"}], emergencyTaints: [fire]}}
      - {metadata: {name: other}, spec: {namespaces: [bank], windows: *night}}
  - {apiVersion: v1, kind: Node, metadata: {name: a}, spec: {taints: [{key: k, effect: NoExecute}]}}
  - {apiVersion: v1, kind: Node, metadata: {name: b}, spec: {taints: [{key: fire, effect: NoExecute}]}}
  - apiVersion: v1
    kind: PodList
    items:
      - metadata: {name: burning}
        spec: {nodeName: b, tolerations: &minute [{operator: Exists, effect: NoExecute, tolerationSeconds: 60}]}
      - {metadata: {name: calm}, spec: {nodeName: a, tolerations: *minute}}
      - {metadata: {name: burning, namespace: bank}, spec: {nodeName: b, tolerations: *minute}}
steps:
  - expect:
      coming: [{workload: Pod/default/burning, at: 1m}]
      held: &held
        - {workload: Pod/default/calm, policy: EvictionGuard/g, until: 1h}
        - {workload: Pod/bank/burning, policy: EvictionGuard/other, until: 1h}
  - at: 1m
    expect: {evicted: [Pod/default/burning], held: *held}
---
name: an emergency passes no freeze, no budget and no other guard's maxEvictions
given:
  - apiVersion: taintwise/v1alpha1
    kind: EvictionGuardList
    items:
      - {metadata: {name: g}, spec: {respectDisruptionBudgets: true, emergencyTaints: [k]}}
      - {metadata: {name: frozen}, spec: {namespaces: [frozen], frozen: true, emergencyTaints: [k]}}
      - {metadata: {name: capped}, spec: {namespaces: [capped], maxEvictions: 1}}
  - {apiVersion: v1, kind: Node, metadata: {name: a}, spec: {taints: [{key: k, effect: NoExecute}]}}
  - apiVersion: policy/v1
    kind: PodDisruptionBudget
    metadata: {name: b, namespace: budgeted}
    spec: {minAvailable: 1, selector: {}}
    status: {disruptionsAllowed: 0}
  - apiVersion: v1
    kind: PodList
    items:
      - {metadata: {name: p, namespace: frozen}, spec: {nodeName: a}}
      - {metadata: {name: p, namespace: budgeted}, spec: {nodeName: a}}
      - {metadata: {name: p, namespace: capped}, spec: {nodeName: a}}
      - {metadata: {name: q, namespace: capped}, spec: {nodeName: a}}
steps:
  - expect:
      evicted: [Pod/capped/p]
      held:
        - {workload: Pod/frozen/p, policy: EvictionGuard/frozen}
        - {workload: Pod/budgeted/p, reason: PodDisruptionBudget/budgeted/b}
        - {workload: Pod/capped/q, policy: EvictionGuard/capped}
---
name: an emergency does not pass the descheduler's limits
given:
  - {apiVersion: taintwise/v1alpha1, kind: EvictionGuard, metadata: {name: g}, spec: {maxEvictions: 1, emergencyTaints: [k]}}
  - apiVersion: descheduler/v1alpha2
    kind: DeschedulerPolicy
    maxNoOfPodsToEvictTotal: 2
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
  - apiVersion: v1
    kind: PodList
    items:
      - {metadata: {name: p, ownerReferences: &web [{kind: ReplicaSet, name: web}]}, spec: {nodeName: a}}
      - {metadata: {name: q, ownerReferences: *web}, spec: {nodeName: a}}
      - {metadata: {name: r, ownerReferences: *web}, spec: {nodeName: a}}
steps:
  - expect:
      evicted: [Pod/default/p, Pod/default/q]
      held: [{workload: Pod/default/r, by: descheduler}]
      warnings: []
---
name: a pod under an ordinary taint and an emergency one leaves for the emergency
given:
  - apiVersion: taintwise/v1alpha1
    kind: EvictionGuard
    metadata: {name: g}
    spec: {windows: [{from: "01:00", to: "02:00"}], emergencyTaints: [smoke]}
  - apiVersion: v1
    kind: Node
    metadata: {name: a}
    spec: {taints: [{key: k, effect: NoExecute}, {key: smoke, effect: NoExecute}]}
  - {apiVersion: v1, kind: Pod, metadata: {name: p}, spec: {nodeName: a}}
steps:
  - expect: {evicted: [{workload: Pod/default/p, taint: "smoke:NoExecute"}]}
