name: an unreadable guard holds the evictions in its scope, and no others
rules: |
  rule "stand-in-for-the-watch"
  when
  then
      insertLogical(new UnreadableObject(new Ref("EvictionGuard", "", "odd"), "it is odd", List.of("shop"),
          Selector.EVERYTHING, List.of(), ""));
  end
given:
  - {apiVersion: v1, kind: Node, metadata: {name: a}, spec: {taints: [{key: k, effect: NoExecute}]}}
  - {apiVersion: v1, kind: Node, metadata: {name: b}}
  - {apiVersion: v1, kind: Pod, metadata: {name: in, namespace: shop}, spec: {nodeName: a}}
  - {apiVersion: v1, kind: Pod, metadata: {name: out}, spec: {nodeName: a}}
steps:
  - expect:
      held: [{workload: Pod/shop/in, reason: "EvictionGuard/odd may bear on it"}]
      evicted: [Pod/default/out]
---
name: an unreadable exemption holds only the evictions for the taints that it names
rules: |
  rule "stand-in-for-the-watch"
  when
  then
      insertLogical(new UnreadableObject(new Ref("EvictionExemption", "", "odd"), "it is odd", List.of(),
          Selector.EVERYTHING, List.of(new TaintPattern("j")), ""));
  end
given:
  - {apiVersion: v1, kind: Node, metadata: {name: a}, spec: {taints: [{key: k, effect: NoExecute}]}}
  - {apiVersion: v1, kind: Node, metadata: {name: b}}
  - {apiVersion: v1, kind: Pod, metadata: {name: in, namespace: shop}, spec: {nodeName: a}}
  - {apiVersion: v1, kind: Pod, metadata: {name: out}, spec: {nodeName: a}}
  - {apiVersion: v1, kind: Pod, metadata: {name: other}, spec: {nodeName: b}}
steps:
  - taint: {Node/b: "j:NoExecute"}
    expect: {held: [Pod/default/other], evicted: [Pod/shop/in, Pod/default/out]}
---
name: an unreadable budget holds its pods under a guard that respects budgets
rules: |
  rule "stand-in-for-the-watch"
  when
  then
      insertLogical(new UnreadableObject(new Ref("PodDisruptionBudget", "shop", "odd"), "it is odd", List.of("shop"),
          Selector.EVERYTHING, List.of(), ""));
  end
given:
  - {apiVersion: v1, kind: Node, metadata: {name: a}, spec: {taints: [{key: k, effect: NoExecute}]}}
  - {apiVersion: v1, kind: Node, metadata: {name: b}}
  - {apiVersion: v1, kind: Pod, metadata: {name: in, namespace: shop}, spec: {nodeName: a}}
  - {apiVersion: v1, kind: Pod, metadata: {name: out}, spec: {nodeName: a}}
  - {apiVersion: cluster.karmada.io/v1alpha1, kind: Cluster, metadata: {name: east}, spec: {taints: [{key: k, effect: NoExecute}]}}
  - {apiVersion: cluster.karmada.io/v1alpha1, kind: Cluster, metadata: {name: west}, status: {conditions: [{type: Ready, status: "True"}]}}
  - apiVersion: work.karmada.io/v1alpha2
    kind: ResourceBinding
    metadata: {name: w, namespace: shop, annotations: {policy.karmada.io/applied-placement: "{}"}}
    spec: {clusters: [{name: east}]}
  - {apiVersion: taintwise/v1alpha1, kind: EvictionGuard, metadata: {name: g}, spec: {requireDestination: true}}
steps:
  - expect: {evicted: [Pod/shop/in, Pod/default/out, ResourceBinding/shop/w]}
  - apply:
      - {apiVersion: taintwise/v1alpha1, kind: EvictionGuard, metadata: {name: g}, spec: {respectDisruptionBudgets: true}}
    expect:
      held: [{workload: Pod/shop/in, reason: "PodDisruptionBudget/shop/odd may bear on it"}]
      evicted: [Pod/default/out, ResourceBinding/shop/w]
---
name: an unreadable claim holds the pods of its namespace under a guard that requires a destination
rules: |
  rule "stand-in-for-the-watch"
  when
  then
      insertLogical(new UnreadableObject(new Ref("PersistentVolumeClaim", "shop", "odd"), "it is odd", List.of("shop"),
          Selector.EVERYTHING, List.of(), ""));
  end
given:
  - {apiVersion: v1, kind: Node, metadata: {name: a}, spec: {taints: [{key: k, effect: NoExecute}]}}
  - {apiVersion: v1, kind: Node, metadata: {name: b}}
  - {apiVersion: v1, kind: Pod, metadata: {name: in, namespace: shop}, spec: {nodeName: a}}
  - {apiVersion: v1, kind: Pod, metadata: {name: out}, spec: {nodeName: a}}
  - {apiVersion: cluster.karmada.io/v1alpha1, kind: Cluster, metadata: {name: east}, spec: {taints: [{key: k, effect: NoExecute}]}}
  - {apiVersion: cluster.karmada.io/v1alpha1, kind: Cluster, metadata: {name: west}, status: {conditions: [{type: Ready, status: "True"}]}}
  - apiVersion: work.karmada.io/v1alpha2
    kind: ResourceBinding
    metadata: {name: w, namespace: shop, annotations: {policy.karmada.io/applied-placement: "{}"}}
    spec: {clusters: [{name: east}]}
  - {apiVersion: taintwise/v1alpha1, kind: EvictionGuard, metadata: {name: g}, spec: {respectDisruptionBudgets: true}}
steps:
  - expect: {evicted: [Pod/shop/in, Pod/default/out, ResourceBinding/shop/w]}
  - apply:
      - {apiVersion: taintwise/v1alpha1, kind: EvictionGuard, metadata: {name: g}, spec: {requireDestination: true}}
    expect:
      held: [{workload: Pod/shop/in, reason: "PersistentVolumeClaim/shop/odd may bear on it"}]
      evicted: [Pod/default/out, ResourceBinding/shop/w]
---
name: an unreadable taint policy holds its own taints on its own targets, and the evictions for them
rules: |
  rule "stand-in-for-the-watch"
  when
  then
      insertLogical(new UnreadableObject(new Ref("TaintPolicy", "", "odd"), "it is odd", List.of(),
          Selector.in("pool", "gpu"), List.of(new TaintPattern("k"), new TaintPattern("broken")), "Node"));
  end
given:
  - apiVersion: taintwise/v1alpha1
    kind: TaintPolicyList
    items:
      - metadata: {name: sound}
        spec:
          targetKind: Node
          addOnConditions: [{conditionType: Broken, operator: In, statusValues: ["True"]}]
          taints: [{key: broken, effect: NoSchedule}, {key: other, effect: NoSchedule}]
  - apiVersion: v1
    kind: NodeList
    items:
      - metadata: {name: a, labels: {pool: gpu}}
        spec: &tainted {taints: [{key: k, effect: NoExecute}]}
        status: &broken {conditions: [{type: Ready, status: "True"}, {type: Broken, status: "True"}]}
      - {metadata: {name: b}, spec: *tainted, status: *broken}
      - {metadata: {name: c, labels: {pool: gpu}}, spec: {taints: [{key: j, effect: NoExecute}]}}
  - apiVersion: v1
    kind: PodList
    items:
      - {metadata: {name: on-a}, spec: {nodeName: a}}
      - {metadata: {name: on-b}, spec: {nodeName: b}}
      - {metadata: {name: on-c}, spec: {nodeName: c}}
  - {apiVersion: cluster.karmada.io/v1alpha1, kind: Cluster, metadata: {name: east, labels: {pool: gpu}}, spec: {taints: [{key: k, effect: NoExecute}]}}
  - {apiVersion: cluster.karmada.io/v1alpha1, kind: Cluster, metadata: {name: west}, status: {conditions: [{type: Ready, status: "True"}]}}
  - apiVersion: work.karmada.io/v1alpha2
    kind: ResourceBinding
    metadata: {name: w, namespace: shop, annotations: {policy.karmada.io/applied-placement: "{}"}}
    spec: {clusters: [{name: east}]}
steps:
  - expect:
      held: [{target: Node/a, taint: "broken:NoSchedule", reason: "TaintPolicy/odd may bear on it"}, Pod/default/on-a]
      evicted: [Pod/default/on-b, Pod/default/on-c, ResourceBinding/shop/w]
