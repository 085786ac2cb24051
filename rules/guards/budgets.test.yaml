name: a pod that is not Ready goes free while the application has its healthy pods, or if the budget says so
given:
  - &guard
    {apiVersion: taintwise/v1alpha1, kind: EvictionGuard, metadata: {name: g}, spec: {respectDisruptionBudgets: true}}
  - {apiVersion: v1, kind: Node, metadata: {name: a}, spec: {taints: [{key: k, effect: NoExecute}]}}
  - apiVersion: policy/v1
    kind: PodDisruptionBudgetList
    items:
      - metadata: {name: b, namespace: healthy}
        spec: {minAvailable: 1, selector: {}}
        status: {disruptionsAllowed: 0, currentHealthy: 1, desiredHealthy: 1}
      - metadata: {name: b, namespace: short}
        spec: {minAvailable: 2, selector: {}}
        status: {disruptionsAllowed: 0, currentHealthy: 1, desiredHealthy: 2}
      - metadata: {name: b, namespace: always}
        spec: {minAvailable: 2, selector: {}, unhealthyPodEvictionPolicy: AlwaysAllow}
        status: {disruptionsAllowed: 0, currentHealthy: 1, desiredHealthy: 2}
  - apiVersion: v1
    kind: PodList
    items:
      - metadata: {name: down, namespace: healthy}
        spec: {nodeName: a}
        status: &down {phase: Running, conditions: [{type: Ready, status: "False"}]}
      - {metadata: {name: down, namespace: short}, spec: {nodeName: a}, status: *down}
      - {metadata: {name: down, namespace: always}, spec: {nodeName: a}, status: *down}
      - metadata: {name: up, namespace: always}
        spec: {nodeName: a}
        status: {phase: Running, conditions: [{type: Ready, status: "True"}]}
steps:
  - expect: {evicted: [Pod/healthy/down, Pod/always/down], held: [Pod/short/down, Pod/always/up]}
---
name: two budgets hold a running pod whatever each allows, but not one that is Pending or finished
given:
  - {apiVersion: taintwise/v1alpha1, kind: EvictionGuard, metadata: {name: g}, spec: {respectDisruptionBudgets: true}}
  - {apiVersion: v1, kind: Node, metadata: {name: a}, spec: {taints: [{key: k, effect: NoExecute}]}}
  - apiVersion: policy/v1
    kind: PodDisruptionBudgetList
    items:
      - {metadata: {name: red}, spec: {maxUnavailable: 5, selector: {}}, status: {disruptionsAllowed: 5}}
      - {metadata: {name: blue}, spec: {maxUnavailable: 5, selector: {}}, status: {disruptionsAllowed: 5}}
  - apiVersion: v1
    kind: PodList
    items:
      - {metadata: {name: running}, spec: {nodeName: a}, status: {phase: Running}}
      - {metadata: {name: pending}, spec: {nodeName: a}, status: {phase: Pending}}
      - {metadata: {name: done}, spec: {nodeName: a}, status: {phase: Succeeded}}
steps:
  - expect:
      evicted: [Pod/default/pending, Pod/default/done]
      held: [{workload: Pod/default/running, rule: hold-pod-of-several-budgets, advisory: true}]
  - delete: [PodDisruptionBudget/default/red]
    expect: {evicted: [Pod/default/pending, Pod/default/done, Pod/default/running], held: []}
---
name: the descheduler cannot overrule a budget, nor two, so those holds are not advisory
given:
  - {apiVersion: taintwise/v1alpha1, kind: EvictionGuard, metadata: {name: g}, spec: {respectDisruptionBudgets: true}}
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
      - {metadata: {name: b, namespace: one}, spec: {minAvailable: 1, selector: {}}, status: {disruptionsAllowed: 0}}
      - {metadata: {name: b, namespace: two}, spec: {minAvailable: 1, selector: {}}, status: {disruptionsAllowed: 1}}
      - {metadata: {name: c, namespace: two}, spec: {minAvailable: 1, selector: {}}, status: {disruptionsAllowed: 1}}
  - apiVersion: v1
    kind: PodList
    items:
      - metadata: {name: p, namespace: one, ownerReferences: &web [{kind: ReplicaSet, name: web, uid: web}]}
        spec: {nodeName: a}
        status: *ready
      - {metadata: {name: p, namespace: two, ownerReferences: *web}, spec: {nodeName: a}, status: *ready}
steps:
  - expect: {held: [{workload: Pod/one/p, advisory: false}, {workload: Pod/two/p, advisory: false}]}
---
name: a budget binds only under a guard that respects it, and never a terminating pod
given:
  - apiVersion: taintwise/v1alpha1
    kind: EvictionGuardList
    items:
      - {metadata: {name: strict}, spec: {namespaces: [shop], respectDisruptionBudgets: true}}
      - {metadata: {name: lax}, spec: {namespaces: [lab], maxEvictions: 5}}
  - {apiVersion: v1, kind: Node, metadata: {name: a}, spec: {taints: [{key: k, effect: NoExecute}]}}
  - apiVersion: policy/v1
    kind: PodDisruptionBudgetList
    items:
      - {metadata: {name: b, namespace: shop}, spec: {minAvailable: 2, selector: {}}, status: {disruptionsAllowed: 0}}
      - {metadata: {name: b, namespace: lab}, spec: {minAvailable: 2, selector: {}}, status: {disruptionsAllowed: 0}}
  - apiVersion: v1
    kind: PodList
    items:
      - {metadata: {name: p, namespace: shop}, spec: {nodeName: a}}
      - {metadata: {name: leaving, namespace: shop, deletionTimestamp: "2026-01-01T00:00:00Z"}, spec: {nodeName: a}}
      - {metadata: {name: p, namespace: lab}, spec: {nodeName: a}}
steps:
  - expect: {held: [Pod/shop/p], evicted: [Pod/shop/leaving, Pod/lab/p]}
  - delete: [EvictionGuard/strict]
    expect: {evicted: [Pod/shop/p, Pod/shop/leaving, Pod/lab/p], facts: {Allowance: []}}
