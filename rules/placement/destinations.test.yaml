name: only a taint that blocks rules a destination out
given:
  - {apiVersion: taintwise/v1alpha1, kind: EvictionGuard, metadata: {name: g}, spec: {requireDestination: true}}
  - {apiVersion: v1, kind: Node, metadata: {name: a}, spec: {taints: [{key: k, effect: NoExecute}]}}
  - {apiVersion: v1, kind: Node, metadata: {name: b}, spec: {taints: [{key: j, effect: NoSchedule}]}}
  - {apiVersion: v1, kind: Pod, metadata: {name: plain}, spec: {nodeName: a}}
  - {apiVersion: v1, kind: Pod, metadata: {name: tolerant}, spec: {nodeName: a, tolerations: [{key: j, operator: Exists}]}}
steps:
  - expect:
      held: [Pod/default/plain]
      evicted: [Pod/default/tolerant]
  - apply:
      - {apiVersion: v1, kind: Node, metadata: {name: b}, spec: {taints: [{key: j, effect: PreferNoSchedule}]}}
    expect:
      evicted: [Pod/default/plain, Pod/default/tolerant]
---
name: a Destination lists the blocking taints of its own target
given:
  - {apiVersion: taintwise/v1alpha1, kind: EvictionGuard, metadata: {name: g}, spec: {requireDestination: true}}
  - {apiVersion: v1, kind: Node, metadata: {name: a}, spec: {taints: [{key: k, effect: NoExecute}]}}
  - {apiVersion: v1, kind: Node, metadata: {name: b}, spec: {taints: [{key: j, effect: NoSchedule}]}}
  - {apiVersion: v1, kind: Node, metadata: {name: c}, spec: {taints: [{key: j, effect: PreferNoSchedule}]}}
  - {apiVersion: v1, kind: Pod, metadata: {name: p}, spec: {nodeName: a}}
steps:
  - expect:
      evicted: [Pod/default/p]
      facts:
        Destination:
          - {target: Node/a, taints: ["k:NoExecute"]}
          - {target: Node/b, taints: ["j:NoSchedule"]}
          - {target: Node/c, taints: []}
---
name: a barrier for all refuses its own target, and one for another workload refuses nothing
rules: |
  rule "bar"
  when
      $other : Pod(name == "other")
  then
      insertLogical(Barrier.forAll(Ref.node("a"), "closed"));
      insertLogical(Barrier.forWorkload($other.ref(), Ref.node("b"), "not this one"));
      insertLogical(new Mover($other.tolerations()));
  end
given:
  - {apiVersion: v1, kind: NodeList, items: [{metadata: {name: a}}, {metadata: {name: b}}, {metadata: {name: c}}]}
  - {apiVersion: v1, kind: Pod, metadata: {name: web}, spec: {}}
  - {apiVersion: v1, kind: Pod, metadata: {name: other}, spec: {}}
steps:
  - expect:
      where:
        Pod/default/web: {feasible: [Node/b, Node/c]}
        Pod/default/other: {feasible: [Node/c]}
      facts:
        Destination: [{target: Node/b}, {target: Node/c}]
