# Gives every kind of decision, and something in every list of a plan.
{apiVersion: v1, kind: Node, metadata: {name: a, uid: a}, spec: {taints: [{key: k, effect: NoExecute}]}, status: {conditions: [{type: Ready, status: "True"}]}}
---
{apiVersion: v1, kind: Node, metadata: {name: b}, status: {conditions: [{type: Ready, status: "False"}]}}
---
{apiVersion: v1, kind: Node, metadata: {name: c}, spec: {unschedulable: true}, status: {conditions: [{type: Ready, status: "True"}, {type: Stuck, status: "True"}]}}
---
{apiVersion: v1, kind: Node, metadata: {name: d, labels: {bad: "yes"}}, spec: {taints: [{key: node.kubernetes.io/disk-pressure, effect: NoSchedule}]}, status: {conditions: [{type: Ready, status: "True"}]}}
---
{apiVersion: v1, kind: Node, metadata: {name: e}, status: {conditions: [{type: Ready, status: "True"}]}}
---
{apiVersion: cluster.karmada.io/v1alpha1, kind: Cluster, metadata: {name: east}, spec: {taints: [{key: k, value: v, effect: NoExecute}]}}
---
{apiVersion: work.karmada.io/v1alpha2, kind: ResourceBinding, metadata: {name: cart, namespace: shop, annotations: {policy.karmada.io/applied-placement: "{}"}}, spec: {clusters: [{name: east}]}}
---
{apiVersion: v1, kind: Pod, metadata: {name: patient, namespace: shop, uid: p}, spec: {nodeName: a, tolerations: [{key: k, operator: Exists, effect: NoExecute, tolerationSeconds: 1800}]}}
---
{apiVersion: v1, kind: Pod, metadata: {name: first, namespace: capped}, spec: {nodeName: a}}
---
{apiVersion: v1, kind: Pod, metadata: {name: second, namespace: capped}, spec: {nodeName: a}}
---
{apiVersion: v1, kind: Pod, metadata: {name: exempt, namespace: ml}, spec: {nodeName: a}}
---
{apiVersion: v1, kind: Pod, metadata: {name: model, namespace: ml}, spec: {nodeName: e}}
---
{apiVersion: v1, kind: Pod, metadata: {name: stays, namespace: shop}, spec: {nodeName: b, tolerations: [{operator: Exists, effect: NoExecute, tolerationSeconds: 3600}]}}
---
{apiVersion: v1, kind: Pod, metadata: {name: web-1, namespace: shop, labels: {app: web}, ownerReferences: [{kind: ReplicaSet, name: web, uid: web, controller: true}]}, spec: {nodeName: e}}
---
{apiVersion: v1, kind: Pod, metadata: {name: pending, namespace: shop}, spec: {toleration: []}}
---
{apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: web, namespace: shop}, spec: {selector: {matchLabels: {app: web}}}}
---
{apiVersion: example.com/v1, kind: Note, metadata: {name: n1}, spec: {text: "é\u2028"}}
---
{apiVersion: taintwise/v1alpha1, kind: EvictionGuard, metadata: {name: g}, spec: {namespaces: [capped], maxEvictions: 1, per: 20m}}
---
{apiVersion: taintwise/v1alpha1, kind: EvictionExemption, metadata: {name: ml}, spec: {namespaces: [ml], expires: "2999-01-01T00:00:00Z"}}
---
apiVersion: taintwise/v1alpha1
kind: TaintPolicy
metadata: {name: stuck}
spec:
  targetKind: Node
  addOnConditions: [{conditionType: Stuck, operator: In, statusValues: ["True"]}]
  addAfter: 15m
  taints: [{key: stuck, effect: NoSchedule}]
