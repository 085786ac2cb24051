name: a postponement holds one workload on one target, until its time
rules: |
  rule "stand-in-for-the-enforcer"
  when
      Binding(name == "web", $binding : ref)
  then
      insertLogical(new Postponement($binding, Ref.cluster("east"), Instant.parse("2026-01-01T00:01:00Z"), "refused"));
  end
given:
  - {apiVersion: cluster.karmada.io/v1alpha1, kind: Cluster, metadata: {name: east}}
  - {apiVersion: cluster.karmada.io/v1alpha1, kind: Cluster, metadata: {name: west}}
  - apiVersion: work.karmada.io/v1alpha2
    kind: ResourceBindingList
    items:
      - metadata: {name: web, annotations: &placed {policy.karmada.io/applied-placement: "{}"}}
        spec: {clusters: [{name: east}, {name: west}]}
      - {metadata: {name: api, annotations: *placed}, spec: {clusters: [{name: east}]}}
steps:
  - taint: {Cluster/east: "k:NoExecute", Cluster/west: "k:NoExecute"}
    expect:
      held: [{workload: ResourceBinding/default/web, target: Cluster/east, until: 1m}]
      evicted: [ResourceBinding/default/web, ResourceBinding/default/api]
  - at: 1m
    expect:
      evicted: [ResourceBinding/default/web, ResourceBinding/default/web, ResourceBinding/default/api]
