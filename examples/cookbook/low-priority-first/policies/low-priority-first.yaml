apiVersion: taintwise/v1alpha1
kind: EvictionGuard
metadata: {name: low-priority-first}
spec:
  namespaces: [batch]
  maxEvictions: 1
  per: 1m
  order: LowestPriority
