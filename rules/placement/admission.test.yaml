name: a RuntimeClass lets a Deployment in, but not a DaemonSet
given:
  - {apiVersion: v1, kind: Node, metadata: {name: a}, spec: {taints: [{key: box, effect: NoSchedule}]}}
  - apiVersion: node.k8s.io/v1
    kind: RuntimeClass
    metadata: {name: boxed}
    scheduling: {tolerations: [{key: box, operator: Exists}]}
  - {apiVersion: apps/v1, kind: Deployment, metadata: {name: web}, spec: {template: {spec: {runtimeClassName: boxed}}}}
  - {apiVersion: apps/v1, kind: DaemonSet, metadata: {name: agent}, spec: {template: {spec: {runtimeClassName: boxed}}}}
  - {apiVersion: apps/v1, kind: Deployment, metadata: {name: named}, spec: {template: {spec: {nodeName: a}}}}
steps:
  - {expect: {blocked: {Deployment/default/web: [], DaemonSet/default/agent: [Node/a], Deployment/default/named: []}}}
---
name: with the plugin on, asking for a resource tolerates its taint
given:
  - {apiVersion: taintwise/v1alpha1, kind: Settings, spec: {extendedResourceToleration: true}}
  - {apiVersion: v1, kind: Node, metadata: {name: a}, spec: {taints: [{key: example.com/gpu, effect: NoSchedule}]}}
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: trainer}
    spec: {template: {spec: {containers: [{resources: {limits: {example.com/gpu: 1}}}]}}}
  - {apiVersion: apps/v1, kind: Deployment, metadata: {name: web}, spec: {template: {spec: {}}}}
steps:
  - {expect: {blocked: {Deployment/default/trainer: [], Deployment/default/web: [Node/a]}}}
---
name: a template gets the tolerations of its own RuntimeClass only, and a propagation policy gets none
given:
  - {apiVersion: v1, kind: Node, metadata: {name: a}, spec: {taints: [{key: box, effect: NoSchedule}]}}
  - apiVersion: cluster.karmada.io/v1alpha1
    kind: Cluster
    metadata: {name: c}
    spec: {taints: [{key: box, effect: NoSchedule}]}
    status: {conditions: [{type: Ready, status: "True"}]}
  - apiVersion: node.k8s.io/v1
    kind: RuntimeClass
    metadata: {name: boxed}
    scheduling: {tolerations: [{key: box, operator: Exists}]}
  - {apiVersion: node.k8s.io/v1, kind: RuntimeClass, metadata: {name: plain}}
  - {apiVersion: apps/v1, kind: Deployment, metadata: {name: web}, spec: {template: {spec: {runtimeClassName: plain}}}}
  - {apiVersion: policy.karmada.io/v1alpha1, kind: PropagationPolicy, metadata: {name: all}, spec: {placement: {}}}
steps:
  - {expect: {blocked: {Deployment/default/web: [Node/a], PropagationPolicy/default/all: [Cluster/c]}}}
---
name: neither an extended resource nor a nodeName takes a DaemonSet past a taint
given:
  - {apiVersion: taintwise/v1alpha1, kind: Settings, spec: {extendedResourceToleration: true}}
  - {apiVersion: v1, kind: Node, metadata: {name: a}, spec: {taints: [{key: example.com/gpu, effect: NoSchedule}]}}
  - apiVersion: apps/v1
    kind: DaemonSet
    metadata: {name: driver}
    spec: {template: {spec: {containers: [{resources: {limits: {example.com/gpu: 1}}}]}}}
  - {apiVersion: apps/v1, kind: DaemonSet, metadata: {name: named}, spec: {template: {spec: {nodeName: a}}}}
  - {apiVersion: policy.karmada.io/v1alpha1, kind: PropagationPolicy, metadata: {name: all}, spec: {placement: {}}}
steps:
  - {expect: {blocked: {DaemonSet/default/driver: [Node/a], DaemonSet/default/named: [Node/a]}}}
