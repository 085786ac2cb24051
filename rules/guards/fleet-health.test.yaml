name: 6 of 10 clusters unhealthy is above 55%, and 5 is not
given:
  - {apiVersion: taintwise/v1alpha1, kind: EvictionGuard, metadata: {name: g}, spec: {haltAboveUnhealthy: 55%}}
  - &clustera
    apiVersion: cluster.karmada.io/v1alpha1
    kind: Cluster
    metadata: {name: a}
    status: {conditions: [{type: Ready, status: "False"}]}
  - {<<: *clustera, metadata: {name: b}}
  - {<<: *clustera, metadata: {name: c}}
  - {<<: *clustera, metadata: {name: d}}
  - {<<: *clustera, metadata: {name: e}}
  - {<<: *clustera, metadata: {name: f}}
  - &clusterg
    apiVersion: cluster.karmada.io/v1alpha1
    kind: Cluster
    metadata: {name: g}
    status: {conditions: [{type: Ready, status: "True"}]}
  - {<<: *clusterg, metadata: {name: h}}
  - {<<: *clusterg, metadata: {name: i}}
  - {<<: *clusterg, metadata: {name: j}}
  - apiVersion: work.karmada.io/v1alpha2
    kind: ResourceBinding
    metadata: {name: v, annotations: {policy.karmada.io/applied-placement: '{}'}}
    spec: {clusters: [{name: a}], placement: {}}
  - apiVersion: work.karmada.io/v1alpha2
    kind: ResourceBinding
    metadata: {name: w, annotations: {policy.karmada.io/applied-placement: '{}'}}
    spec: {clusters: [{name: b}], placement: {}}
steps:
  - taint: {Cluster/a: "k:NoExecute", Cluster/b: "k:NoExecute"}
    expect:
      held: [ResourceBinding/default/v, ResourceBinding/default/w]
      evicted: []
  - condition: {Cluster/f: Ready=True}
    expect:
      held: []
      evicted: [ResourceBinding/default/v, ResourceBinding/default/w]
