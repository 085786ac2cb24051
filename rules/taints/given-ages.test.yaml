name: in one evaluation, only a taint with a timeAdded has an age
options: {once: true}
given:
  - apiVersion: v1
    kind: Node
    metadata: {name: a}
    spec: {taints: [{key: j, effect: NoSchedule}, {key: k, effect: NoSchedule, timeAdded: "2025-12-31T23:00:00Z"}]}
steps:
  - expect:
      facts: {DatedTaint: [{target: Node/a, taint: "k:NoSchedule", since: "2025-12-31T23:00:00Z"}]}
---
name: in the service, each taint dates from when it was first seen on its target
given:
  - {apiVersion: v1, kind: Node, metadata: {name: a}, spec: {taints: [{key: k, value: v, effect: NoSchedule}]}}
  - {apiVersion: v1, kind: Node, metadata: {name: b}}
steps:
  - at: 1m
    taint: {Node/a: "j:NoSchedule", Node/b: "k=v:NoSchedule"}
  - at: 2m
    expect:
      facts:
        DatedTaint:
          - {target: Node/a, taint: "k=v:NoSchedule", since: "2026-01-01T00:00:00Z"}
          - {target: Node/a, taint: "j:NoSchedule", since: "2026-01-01T00:01:00Z"}
          - {target: Node/b, taint: "k=v:NoSchedule", since: "2026-01-01T00:01:00Z"}
---
name: a timeAdded that is filled in later does not make a taint younger
given:
  - &node {apiVersion: v1, kind: Node, metadata: {name: a}, spec: {taints: [{key: k, effect: NoSchedule}]}}
steps:
  - at: 1m
    apply: [{<<: *node, spec: {taints: [{key: k, effect: NoSchedule, timeAdded: "2026-01-01T00:01:00Z"}]}}]
    expect:
      facts: {DatedTaint: [{target: Node/a, since: "2026-01-01T00:00:00Z"}]}
