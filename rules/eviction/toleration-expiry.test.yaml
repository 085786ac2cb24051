name: a 300s toleration ends 300s after the taint is added
given:
  - {apiVersion: v1, kind: Node, metadata: {name: a}}
  - apiVersion: cluster.karmada.io/v1alpha1
    kind: Cluster
    metadata: {name: c}
    status: {conditions: [{type: Ready, status: "True"}]}
  - apiVersion: v1
    kind: Pod
    metadata: {name: p}
    spec: {nodeName: a, tolerations: [{key: k, operator: Exists, effect: NoExecute, tolerationSeconds: 300}]}
  - apiVersion: work.karmada.io/v1alpha2
    kind: ResourceBinding
    metadata: {name: w, annotations: {policy.karmada.io/applied-placement: '{"clusterTolerations":[{"key":"k","operator":"Exists","tolerationSeconds":300}]}'}}
    spec: {clusters: [{name: c}], placement: {}}
steps:
  - at: 1m
    taint: {Node/a: "k:NoExecute", Cluster/c: "k:NoExecute"}
  - at: 5m59s
    expect:
      evicted: []
  - at: 6m
    expect:
      evicted:
        - {workload: Pod/default/p, rule: evict-pod-when-toleration-ends}
        - {workload: ResourceBinding/default/w, rule: evict-when-toleration-ends}
