name: a budget with no status is worked out from its spec and its pods, and a percentage is rounded up
given:
  - {apiVersion: taintwise/v1alpha1, kind: EvictionGuard, metadata: {name: g}, spec: {respectDisruptionBudgets: true}}
  - {apiVersion: v1, kind: Node, metadata: {name: a}, spec: {taints: [{key: k, effect: NoExecute}]}}
  - {apiVersion: v1, kind: Node, metadata: {name: b}}
  - apiVersion: policy/v1
    kind: PodDisruptionBudget
    metadata: {name: web}
    spec: {minAvailable: 50%, selector: {}}
  - apiVersion: v1
    kind: PodList
    items:
      - metadata: {name: p, ownerReferences: &web [{kind: ReplicaSet, name: web, uid: web, controller: true}]}
        spec: {nodeName: a}
        status: &ready {phase: Running, conditions: [{type: Ready, status: "True"}]}
      - {metadata: {name: q, ownerReferences: *web}, spec: {nodeName: a}, status: *ready}
      - {metadata: {name: r, ownerReferences: *web}, spec: {nodeName: b}, status: *ready}
steps:
  - expect: {evicted: [Pod/default/p], held: [Pod/default/q]}
  - apply:
      - apiVersion: policy/v1
        kind: PodDisruptionBudget
        metadata: {name: web}
        spec: {maxUnavailable: 50%, selector: {}}
    expect: {evicted: [Pod/default/p, Pod/default/q], held: []}
---
name: a status that is older than the spec allows nothing, and places go with their budget
given:
  - {apiVersion: taintwise/v1alpha1, kind: EvictionGuard, metadata: {name: g}, spec: {respectDisruptionBudgets: true}}
  - {apiVersion: v1, kind: Node, metadata: {name: a}, spec: {taints: [{key: k, effect: NoExecute}]}}
  - apiVersion: policy/v1
    kind: PodDisruptionBudget
    metadata: {name: web, generation: 2}
    spec: {maxUnavailable: 1, selector: {}}
    status: {observedGeneration: 1, disruptionsAllowed: 1}
  - apiVersion: v1
    kind: PodList
    items:
      - {metadata: {name: p}, spec: {nodeName: a}, status: &ready {conditions: [{type: Ready, status: "True"}]}}
      - {metadata: {name: q}, spec: {nodeName: a}, status: *ready}
steps:
  - expect: {held: [Pod/default/p, Pod/default/q]}
  - apply:
      - apiVersion: policy/v1
        kind: PodDisruptionBudget
        metadata: {name: web, generation: 1}
        spec: {maxUnavailable: 1, selector: {}}
        status: {disruptionsAllowed: 0, currentHealthy: 0, desiredHealthy: 0, expectedPods: 0}
    expect: {held: [Pod/default/p, Pod/default/q]}
  - apply:
      - &current
        apiVersion: policy/v1
        kind: PodDisruptionBudget
        metadata: {name: web, generation: 2}
        spec: {maxUnavailable: 1, selector: {}}
        status: {observedGeneration: 2, disruptionsAllowed: 1}
    expect: {evicted: [Pod/default/p], held: [Pod/default/q]}
  - delete: [Pod/default/p]
    expect: {held: [Pod/default/q]}
  - delete: [PodDisruptionBudget/default/web]
    expect: {evicted: [Pod/default/q]}
  - apply: [*current]
    expect: {evicted: [Pod/default/q], held: []}
---
name: only pods that are Ready and not terminating count as healthy, and each budget counts its own
given:
  - {apiVersion: taintwise/v1alpha1, kind: EvictionGuard, metadata: {name: g}, spec: {respectDisruptionBudgets: true}}
  - {apiVersion: v1, kind: Node, metadata: {name: a}, spec: {taints: [{key: k, effect: NoExecute}]}}
  - {apiVersion: v1, kind: Node, metadata: {name: b}}
  - apiVersion: policy/v1
    kind: PodDisruptionBudgetList
    items:
      - {metadata: {name: web}, spec: {minAvailable: 1, selector: {matchLabels: {app: web}}}}
      - {metadata: {name: db}, spec: {minAvailable: 3, selector: {matchLabels: {app: db}}}}
  - apiVersion: v1
    kind: PodList
    items:
      - {metadata: {name: p, labels: &web {app: web}}, spec: {nodeName: a}}
      - {metadata: {name: q, labels: *web}, spec: {nodeName: a}}
      - {metadata: {name: down, labels: *web}, spec: {nodeName: b}, status: {conditions: [{type: Ready, status: "False"}]}}
      - {metadata: {name: leaving, labels: *web, deletionTimestamp: "2026-01-01T00:00:00Z"}, spec: {nodeName: b}}
      - {metadata: {name: db, labels: {app: db}}, spec: {nodeName: a}}
steps:
  - expect:
      evicted: [Pod/default/p]
      held: [Pod/default/q, Pod/default/db]
      facts:
        Allowance:
          - {budget: PodDisruptionBudget/default/web, healthy: 2, desired: 1, disruptions: 1}
          - {budget: PodDisruptionBudget/default/db, healthy: 1, desired: 3, disruptions: 0}
---
name: under maxUnavailable, a finished pod and a pod with no controller stand for no replica
given:
  - {apiVersion: taintwise/v1alpha1, kind: EvictionGuard, metadata: {name: g}, spec: {respectDisruptionBudgets: true}}
  - {apiVersion: v1, kind: Node, metadata: {name: a}, spec: {taints: [{key: k, effect: NoExecute}]}}
  - {apiVersion: v1, kind: Node, metadata: {name: b}, spec: {taints: [{key: k, effect: NoExecute}]}}
  - {apiVersion: v1, kind: Node, metadata: {name: c}}
  - {apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: web}, spec: {maxUnavailable: 1, selector: {}}}
  - apiVersion: v1
    kind: PodList
    items:
      - {metadata: {name: p, ownerReferences: &web [{kind: ReplicaSet, name: web, controller: true}]}, spec: {nodeName: a}}
      - {metadata: {name: q, ownerReferences: *web}, spec: {nodeName: a}}
      - {metadata: {name: done, ownerReferences: *web}, spec: {nodeName: b}, status: {phase: Failed}}
      - {metadata: {name: bare}, spec: {nodeName: c}, status: {conditions: [{type: Ready, status: "False"}]}}
steps:
  - expect: {evicted: [Pod/default/p, Pod/default/done], held: [Pod/default/q]}
---
name: a replica that its Deployment wants and lacks uses up maxUnavailable, and other controllers' replicas do not
given:
  - {apiVersion: taintwise/v1alpha1, kind: EvictionGuard, metadata: {name: g}, spec: {respectDisruptionBudgets: true}}
  - {apiVersion: v1, kind: Node, metadata: {name: a}, spec: {taints: [{key: k, effect: NoExecute}]}}
  - apiVersion: policy/v1
    kind: PodDisruptionBudgetList
    items:
      - {metadata: {name: web}, spec: {maxUnavailable: 2, selector: {matchLabels: {app: web}}}}
      - {metadata: {name: db}, spec: {maxUnavailable: 1, selector: {matchLabels: {app: db}}}}
  - apiVersion: apps/v1
    kind: DeploymentList
    items:
      - {metadata: {name: web}, spec: {replicas: 3, template: &pods {metadata: {labels: {app: web}}, spec: {}}}}
      - {metadata: {name: web, namespace: lab}, spec: {replicas: 9, template: *pods}}
      - {metadata: {name: db}, spec: {replicas: 9, template: {metadata: {labels: {app: db}}, spec: {}}}}
  - {apiVersion: batch/v1, kind: Job, metadata: {name: migrate}, spec: {parallelism: 9, template: *pods}}
  - apiVersion: v1
    kind: PodList
    items:
      - metadata: {name: p, labels: {app: web}, ownerReferences: &web [{kind: ReplicaSet, name: web, controller: true}]}
        spec: {nodeName: a}
      - {metadata: {name: q, labels: {app: web}, ownerReferences: *web}, spec: {nodeName: a}}
steps:
  - expect:
      evicted: [Pod/default/p]
      held: [Pod/default/q]
      facts:
        Allowance:
          - {budget: PodDisruptionBudget/default/web, healthy: 2, desired: 1, disruptions: 1}
          - {budget: PodDisruptionBudget/default/db, healthy: 0, desired: 8, disruptions: 0}
---
name: pods that nothing evicts are looked up only while they run beside a budget with no status
given:
  - {apiVersion: taintwise/v1alpha1, kind: EvictionGuard, metadata: {name: g}, spec: {respectDisruptionBudgets: true}}
  - {apiVersion: v1, kind: Node, metadata: {name: a}}
  - apiVersion: policy/v1
    kind: PodDisruptionBudgetList
    items:
      - {metadata: {name: b, namespace: new}, spec: {minAvailable: 1, selector: {}}}
      - {metadata: {name: b, namespace: old}, spec: {minAvailable: 1, selector: {}}, status: {disruptionsAllowed: 0}}
  - apiVersion: v1
    kind: PodList
    items:
      - {metadata: {name: p, namespace: new}, spec: {nodeName: a}}
      - {metadata: {name: done, namespace: new}, spec: {nodeName: a}, status: {phase: Succeeded}}
      - {metadata: {name: p, namespace: old}, spec: {nodeName: a}}
steps:
  - expect: {facts: {ScopeWanted: [{workload: Pod/new/p}]}}
---
name: a budget with no status expects the evicted pods that it selects and that are gone
rules: |
  rule "stand-in-for-the-service"
  when
  then
      Instant start = Instant.parse("2026-01-01T00:00:00Z");
      Map<String, String> web = Map.of("app", "web");
      insertLogical(new EvictedWorkload(new Ref("Pod", "default", "gone"), Ref.node("a"), web, true, start));
      insertLogical(new EvictedWorkload(new Ref("Pod", "default", "gone-too"), Ref.node("a"), web, true, start));
      insertLogical(new EvictedWorkload(new Ref("Pod", "default", "stopping"), Ref.node("a"), web, false, start));
      insertLogical(new EvictedWorkload(new Ref("Pod", "other", "gone"), Ref.node("a"), web, true, start));
      insertLogical(new EvictedWorkload(new Ref("Pod", "default", "db"), Ref.node("a"), Map.of(), true, start));
  end
given:
  - {apiVersion: taintwise/v1alpha1, kind: EvictionGuard, metadata: {name: g}, spec: {respectDisruptionBudgets: true}}
  - {apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: web}, spec: {maxUnavailable: 1, selector: {matchLabels: {app: web}}}}
  - {apiVersion: v1, kind: Node, metadata: {name: a}}
  - {apiVersion: v1, kind: Pod, metadata: {name: p, labels: {app: web}, ownerReferences: [{kind: ReplicaSet, name: web}]}, spec: {nodeName: a}}
steps:
  - expect: {facts: {BudgetCount: [{healthy: 1, expected: 3}], Allowance: [{disruptions: 0}]}}
