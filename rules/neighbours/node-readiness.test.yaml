name: a continuous rule taints the selected nodes while a condition is unmet or missing
given:
  - {apiVersion: readiness.node.x-k8s.io/v1alpha1, kind: NodeReadinessRule, metadata: {name: net}, spec: {enforcementMode: continuous, nodeSelector: {matchLabels: {pool: main}}, conditions: [{type: example.com/Net, requiredStatus: "True"}], taint: {key: readiness.k8s.io/net, effect: NoSchedule}}}
  - {apiVersion: v1, kind: Node, metadata: {name: bad, labels: {pool: main}, annotations: {readiness.k8s.io/bootstrap-completed-net: 'x'}}, status: {conditions: [{type: Ready, status: "True"}, {type: example.com/Net, status: "False"}]}}
  - {apiVersion: v1, kind: Node, metadata: {name: silent, labels: {pool: main}}, status: {conditions: [{type: Ready, status: "True"}]}}
  - {apiVersion: v1, kind: Node, metadata: {name: good, labels: {pool: main}}, spec: {taints: [{key: readiness.k8s.io/net, effect: NoSchedule}]}, status: {conditions: [{type: Ready, status: "True"}, {type: example.com/Net, status: "True"}, {type: example.com/Other, status: "False"}]}}
  - {apiVersion: v1, kind: Node, metadata: {name: other}, status: {conditions: [{type: Ready, status: "True"}]}}
steps:
  - expect:
      added:
        - {target: Node/bad, by: node-readiness-controller, reason: "example.com/Net is False, not True"}
        - {target: Node/silent, reason: "is missing, which counts as Unknown"}
      removed: [Node/good]
      remarks: {Node/bad: []}
      warnings: []
  - condition: {Node/bad: example.com/Net=True, Node/good: example.com/Net=False}
    expect: {taints: {Node/bad: [], Node/good: ["readiness.k8s.io/net:NoSchedule"]}}
---
name: a bootstrap-only rule skips a node that is marked by the rule's uid
given:
  - {apiVersion: readiness.node.x-k8s.io/v1alpha1, kind: NodeReadinessRule, metadata: {name: net, uid: u1}, spec: {enforcementMode: bootstrap-only, nodeSelector: {matchLabels: {pool: main}}, conditions: [{type: example.com/Net, requiredStatus: "True"}], taint: {key: readiness.k8s.io/net, effect: NoSchedule}}}
  - {apiVersion: v1, kind: Node, metadata: {name: done, labels: {pool: main}, annotations: {readiness.k8s.io/bootstrap-completed-u1: 'true'}}, spec: {taints: [{key: other, effect: NoSchedule}]}, status: {conditions: [{type: Ready, status: "True"}]}}
  - {apiVersion: v1, kind: Node, metadata: {name: stuck, labels: {pool: main}, annotations: {readiness.k8s.io/bootstrap-completed-u1: 'true'}}, spec: {taints: [{key: readiness.k8s.io/net, effect: NoSchedule}]}, status: {conditions: [{type: Ready, status: "True"}, {type: example.com/Net, status: "True"}]}}
  - {apiVersion: v1, kind: Node, metadata: {name: new, labels: {pool: main}, annotations: {readiness.k8s.io/bootstrap-completed-u0: '{"rule-name":"net"}'}}, status: {conditions: [{type: Ready, status: "True"}]}}
steps:
  - expect: {added: [Node/new], removed: [], warnings: ["Node/stuck: spec.taints: it keeps"]}
---
name: with anyOf one condition is enough, and defaultStatus stands in for a missing one
given:
  - {apiVersion: readiness.node.x-k8s.io/v1alpha1, kind: NodeReadinessRule, metadata: {name: net}, spec: {enforcementMode: continuous, conditionPolicy: anyOf, nodeSelector: {matchLabels: {pool: main}}, conditions: [{type: example.com/A, requiredStatus: "True"}, {type: example.com/B, requiredStatus: "False", defaultStatus: "False"}], taint: {key: readiness.k8s.io/net, effect: NoSchedule}}}
  - {apiVersion: v1, kind: Node, metadata: {name: one, labels: {pool: main}}, status: {conditions: [{type: Ready, status: "True"}, {type: example.com/A, status: "True"}, {type: example.com/B, status: "True"}]}}
  - {apiVersion: v1, kind: Node, metadata: {name: default, labels: {pool: main}}, status: {conditions: [{type: Ready, status: "True"}]}}
  - {apiVersion: v1, kind: Node, metadata: {name: none, labels: {pool: main}}, status: {conditions: [{type: Ready, status: "True"}, {type: example.com/A, status: "False"}, {type: example.com/B, status: "True"}]}}
steps:
  - expect: {added: [Node/none]}
---
name: a dry run only shows what it would do, and a deleted rule clears its taint
given:
  - {apiVersion: readiness.node.x-k8s.io/v1alpha1, kind: NodeReadinessRule, metadata: {name: disk}, spec: {enforcementMode: continuous, dryRun: true, nodeSelector: {matchLabels: {pool: main}}, conditions: [{type: example.com/Net, requiredStatus: "True"}], taint: {key: readiness.k8s.io/disk, effect: NoSchedule}}}
  - {apiVersion: readiness.node.x-k8s.io/v1alpha1, kind: NodeReadinessRule, metadata: {name: net, deletionTimestamp: "2026-01-01T00:00:00Z"}, spec: {enforcementMode: continuous, nodeSelector: {matchLabels: {pool: main}}, conditions: [{type: example.com/Net, requiredStatus: "True"}], taint: {key: readiness.k8s.io/net, effect: NoSchedule}}}
  - {apiVersion: v1, kind: Node, metadata: {name: a, labels: {pool: main}}, spec: {taints: [{key: readiness.k8s.io/net, effect: NoSchedule}]}, status: {conditions: [{type: Ready, status: "True"}]}}
  - {apiVersion: v1, kind: Node, metadata: {name: b}, spec: {taints: [{key: readiness.k8s.io/net, effect: NoSchedule}]}, status: {conditions: [{type: Ready, status: "True"}]}}
  - {apiVersion: v1, kind: Node, metadata: {name: c, labels: {pool: main}}, status: {conditions: [{type: Ready, status: "True"}]}}
steps:
  - expect:
      added: []
      removed: [{target: Node/a, rule: clear-taint-of-deleted-readiness-rule}]
      held: [{target: Node/a, held: AddTaint, reason: is a dry run, advisory: false}, Node/c]
