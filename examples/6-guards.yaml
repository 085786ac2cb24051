# What upstream lacks: a delay before a taint, and a guard against evictions with nowhere to go.
apiVersion: taintwise/v1alpha1
kind: TaintPolicy
metadata: {name: deadlock}
spec:
  targetKind: Node
  selector: {matchLabels: {pool: gpu}}
  addOnConditions: [{conditionType: KernelDeadlock, operator: In, statusValues: ["True"]}]
  addAfter: 5m
  removeOnConditions: [{conditionType: KernelDeadlock, operator: In, statusValues: ["False"]}]
  removeAfter: 3m
  maxTainted: 2
  taints: [{key: example.com/deadlock, effect: NoExecute}]
---
apiVersion: taintwise/v1alpha1
kind: EvictionGuard
metadata: {name: ml}
spec:
  namespaces: [ml]
  requireDestination: true
---
apiVersion: v1
kind: Node
metadata:
  name: gpu-1
  labels: {pool: gpu}
status:
  conditions:
    - {type: Ready, status: "True"}
    - {type: KernelDeadlock, status: "True", lastTransitionTime: "2026-03-01T11:50:00Z"}
---
apiVersion: v1
kind: Pod
metadata: {name: trainer, namespace: ml}
spec:
  nodeName: gpu-1
  nodeSelector: {pool: gpu}
