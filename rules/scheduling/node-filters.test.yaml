name: a cordon and a selector each refuse their nodes
given:
  - {apiVersion: v1, kind: Node, metadata: {name: a}, spec: {unschedulable: true}}
  - {apiVersion: v1, kind: Node, metadata: {name: b}}
  - {apiVersion: v1, kind: Node, metadata: {name: c, labels: {disk: ssd}}}
  - {apiVersion: v1, kind: Pod, metadata: {name: picky}, spec: {nodeSelector: {disk: ssd}}}
  - {apiVersion: v1, kind: Pod, metadata: {name: bold}, spec: {tolerations: [{operator: Exists}]}}
steps:
  - expect:
      where:
        Pod/default/picky:
          refused: {Node/a: refuse-cordoned-node, Node/b: refuse-node-outside-affinity}
          landing: {Node/c: 1}
        Pod/default/bold: {feasible: [Node/a, Node/b, Node/c]}
---
name: a template is held to its nodeName and to the selector of its RuntimeClass
given:
  - {apiVersion: v1, kind: Node, metadata: {name: a}, spec: {taints: [{key: k, effect: NoSchedule}]}}
  - {apiVersion: v1, kind: Node, metadata: {name: b, labels: {box: here}}}
  - {apiVersion: node.k8s.io/v1, kind: RuntimeClass, metadata: {name: boxed}, scheduling: {nodeSelector: {box: here}}}
  - {apiVersion: apps/v1, kind: Deployment, metadata: {name: named}, spec: {template: {spec: {nodeName: a}}}}
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: boxed}
    spec: {template: {spec: {runtimeClassName: boxed, tolerations: [{key: k}]}}}
steps:
  - expect:
      where:
        Deployment/default/named: {feasible: [Node/a]}
        Deployment/default/boxed: {refused: {Node/a: refuse-node-outside-runtime-class}}
---
name: a DaemonSet lands once on each node that it tolerates, and is Pending on one that is full
given:
  - {apiVersion: v1, kind: Node, metadata: {name: a}, status: {allocatable: {cpu: 2, memory: "8Gi", pods: 110}}}
  - apiVersion: v1
    kind: Node
    metadata: {name: b}
    spec: {taints: [{key: k, effect: NoSchedule}]}
    status: {allocatable: {cpu: 2, memory: "8Gi", pods: 110}}
  - {apiVersion: v1, kind: Node, metadata: {name: c}, status: {allocatable: {cpu: "100m", memory: "8Gi", pods: 110}}}
  - apiVersion: apps/v1
    kind: DaemonSet
    metadata: {name: agent}
    spec: {template: {spec: {containers: [{resources: {limits: {cpu: 1}}}]}}}
steps:
  - {expect: {where: {DaemonSet/default/agent: {landing: {Node/a: 1}}}}}
---
name: tolerating another key or another effect does not pass a cordon
given:
  - {apiVersion: v1, kind: Node, metadata: {name: a}, spec: {unschedulable: true}}
  - apiVersion: v1
    kind: Node
    metadata: {name: b}
    spec: {taints: [{key: k, effect: NoSchedule}, {key: node.kubernetes.io/unschedulable, effect: PreferNoSchedule}]}
  - apiVersion: v1
    kind: Pod
    metadata: {name: p}
    spec: {tolerations: [{key: k}, {key: node.kubernetes.io/unschedulable, effect: PreferNoSchedule}]}
steps:
  - {expect: {where: {Pod/default/p: {refused: {Node/a: refuse-cordoned-node}}}}}
---
name: a nodeName passes a cordon, also one that has no taint
given:
  - {apiVersion: taintwise/v1alpha1, kind: Settings, spec: {disabledRules: [taint-cordoned-node]}}
  - {apiVersion: v1, kind: Node, metadata: {name: a}, spec: {unschedulable: true}}
  - {apiVersion: apps/v1, kind: Deployment, metadata: {name: named}, spec: {template: {spec: {nodeName: a}}}}
  - {apiVersion: apps/v1, kind: Deployment, metadata: {name: web}, spec: {template: {spec: {}}}}
steps:
  - expect:
      taints: {Node/a: []}
      where: {Deployment/default/named: {feasible: [Node/a]}, Deployment/default/web: {feasible: []}}
---
name: a stored pod does not get the selector of its RuntimeClass again
given:
  - {apiVersion: v1, kind: Node, metadata: {name: a}}
  - {apiVersion: node.k8s.io/v1, kind: RuntimeClass, metadata: {name: boxed}, scheduling: {nodeSelector: {box: here}}}
  - {apiVersion: v1, kind: Pod, metadata: {name: p}, spec: {runtimeClassName: boxed}}
steps:
  - {expect: {where: {Pod/default/p: {feasible: [Node/a]}}}}
---
name: a DaemonSet runs on every node, but one with a nodeName, or a single pod of it, on one
given:
  - {apiVersion: v1, kind: Node, metadata: {name: a}}
  - {apiVersion: v1, kind: Node, metadata: {name: b}}
  - {apiVersion: apps/v1, kind: DaemonSet, metadata: {name: agent}, spec: {template: {spec: {}}}}
  - {apiVersion: v1, kind: Pod, metadata: {name: logs-1, ownerReferences: [{kind: DaemonSet, name: logs}]}}
steps:
  - expect:
      where:
        DaemonSet/default/agent: {landing: {Node/a: 1, Node/b: 1}}
        Pod/default/logs-1: {landing: {Node/a: 1}}
  - plan:
      apply:
        - {apiVersion: apps/v1, kind: DaemonSet, metadata: {name: named}, spec: {template: {spec: {nodeName: b}}}}
      expect: {landings: {DaemonSet/default/named: {Node/b: 1}}, pending: []}
