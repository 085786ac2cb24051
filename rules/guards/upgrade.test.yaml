name: only the eviction that an upgrade added is held
rules: |
  rule "stand-in-for-the-upgrade"
  when
      Binding(name == "web", $binding : ref)
  then
      insertLogical(new AddedByUpgrade($binding, Ref.cluster("east")));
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
      held: [{workload: ResourceBinding/default/web, target: Cluster/east, reason: an upgrade added it}]
      evicted: [ResourceBinding/default/web, ResourceBinding/default/api]
