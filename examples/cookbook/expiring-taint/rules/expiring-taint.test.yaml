name: a temporary taint goes after two hours, and another stays
given:
  - {apiVersion: v1, kind: Node, metadata: {name: a}}
steps:
  - {at: 1m, taint: {Node/a: ["example.com/temporary:NoSchedule", "example.com/lasting:NoSchedule"]}}
  - {at: 2h59s, expect: {removed: []}}
  - {at: 2h1m, expect: {taints: {Node/a: ["example.com/lasting:NoSchedule"]}}}
