name: a prefix exempts its own taints, and a second untolerated taint still evicts
given:
  - {apiVersion: taintwise/v1alpha1, kind: EvictionExemption, metadata: {name: g}, spec: {taints: ["readiness.example.com/*"]}}
  - {apiVersion: v1, kind: Node, metadata: {name: a}, spec: {taints: [{key: readiness.example.com/gpu, effect: NoExecute}]}}
  - {apiVersion: v1, kind: Node, metadata: {name: b}, spec: {taints: [{key: readiness.example.com.other/gpu, effect: NoExecute}]}}
  - {apiVersion: v1, kind: Pod, metadata: {name: p}, spec: {nodeName: a}}
  - {apiVersion: v1, kind: Pod, metadata: {name: q}, spec: {nodeName: b}}
steps:
  - expect:
      kept: [{workload: Pod/default/p, policy: EvictionExemption/g}]
      evicted: [Pod/default/q]
  - taint: {Node/a: "k:NoExecute"}
    expect:
      evicted: [{workload: Pod/default/p, taint: "k:NoExecute"}, Pod/default/q]
---
name: an exemption needs its namespace and its selector
given:
  - apiVersion: taintwise/v1alpha1
    kind: EvictionExemption
    metadata: {name: g}
    spec: {namespaces: [shop], selector: {matchLabels: {tier: db}}}
  - {apiVersion: v1, kind: Node, metadata: {name: a}, spec: {taints: [{key: k, effect: NoExecute}]}}
  - {apiVersion: v1, kind: Pod, metadata: {name: db, namespace: shop, labels: {tier: db}}, spec: {nodeName: a}}
  - {apiVersion: v1, kind: Pod, metadata: {name: web, namespace: shop}, spec: {nodeName: a}}
  - {apiVersion: v1, kind: Pod, metadata: {name: db, labels: {tier: db}}, spec: {nodeName: a}}
steps:
  - expect:
      kept: [Pod/shop/db]
      evicted: [Pod/shop/web, Pod/default/db]
---
name: expiry is judged at the deadline, or now if that has passed
given:
  - {apiVersion: taintwise/v1alpha1, kind: EvictionExemption, metadata: {name: g}, spec: {expires: "2026-01-01T00:10:00Z"}}
  - {apiVersion: v1, kind: Node, metadata: {name: a}, spec: {taints: [{key: k, effect: NoExecute}]}}
  - apiVersion: v1
    kind: Pod
    metadata: {name: early}
    spec: {nodeName: a, tolerations: [{key: k, operator: Exists, effect: NoExecute, tolerationSeconds: 60}]}
  - apiVersion: v1
    kind: Pod
    metadata: {name: late}
    spec: {nodeName: a, tolerations: [{key: k, operator: Exists, effect: NoExecute, tolerationSeconds: 900}]}
steps:
  - at: 9m59s
    expect:
      kept: [{workload: Pod/default/early, until: 10m}]
      coming: [Pod/default/late]
  - at: 10m
    expect:
      evicted: [Pod/default/early]
---
name: an exemption does not lend its taints to the workloads of another
given:
  - {apiVersion: taintwise/v1alpha1, kind: EvictionExemption, metadata: {name: shop}, spec: {namespaces: [shop], taints: [k]}}
  - {apiVersion: taintwise/v1alpha1, kind: EvictionExemption, metadata: {name: lab}, spec: {namespaces: [lab], taints: [j]}}
  - {apiVersion: v1, kind: Node, metadata: {name: a}, spec: {taints: [{key: k, effect: NoExecute}]}}
  - {apiVersion: v1, kind: Pod, metadata: {name: p, namespace: shop}, spec: {nodeName: a}}
  - {apiVersion: v1, kind: Pod, metadata: {name: p, namespace: lab}, spec: {nodeName: a}}
steps:
  - expect: {kept: [Pod/shop/p], evicted: [Pod/lab/p]}
