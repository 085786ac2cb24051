name: the longest time counts, for its own workload and taint, and only where a toleration has a limit
rules: |
  rule "give-times"
  when
      $exposed : Exposed(taint.key == "k", $times : workload.annotations["times"], workload.annotations["times"] != null)
      $time : String() from $times.split(" ")
  then
      insertLogical(TolerationTime.of($exposed, Duration.ofMinutes(Long.parseLong($time)), "so"));
  end
given:
  - {apiVersion: v1, kind: Node, metadata: {name: a}}
  - apiVersion: v1
    kind: PodList
    items:
      - metadata: {name: longer, annotations: {times: "10 15"}}
        spec: &timed {nodeName: a, tolerations: [{operator: Exists, effect: NoExecute, tolerationSeconds: 300}]}
      - {metadata: {name: shorter, annotations: {times: "2"}}, spec: *timed}
      - {metadata: {name: plain}, spec: *timed}
      - metadata: {name: lasting, annotations: {times: "1"}}
        spec:
          nodeName: a
          tolerations: [{key: k, operator: Exists}, {key: l, operator: Exists, effect: NoExecute, tolerationSeconds: 3600}]
steps:
  - taint: {Node/a: "k:NoExecute"}
    expect:
      coming:
        - {workload: Pod/default/longer, at: 15m, rule: evict-when-toleration-time-ends, by: kubernetes}
        - {workload: Pod/default/shorter, at: 2m}
        - {workload: Pod/default/plain, at: 5m}
      facts:
        RetimedToleration: [{time: {length: 15m}}, {time: {length: 2m}}]
        Hold: [{reason: "is given 15m: so"}]
  - at: 1m
    taint: {Node/a: "l:NoExecute"}
    expect:
      coming:
        - {workload: Pod/default/longer, at: 6m}
        - {workload: Pod/default/shorter, at: 2m}
        - {workload: Pod/default/plain, at: 5m}
        - {workload: Pod/default/lasting, at: 61m}
---
name: a binding's time on one cluster holds neither its other cluster nor another rule's eviction
rules: |
  rule "give-time"
  when
      $exposed : Exposed(target.name == "east")
  then
      insertLogical(TolerationTime.of($exposed, Duration.ofMinutes(15), "so"));
      insertLogical(Eviction.of($exposed, "anyway").dueAt($exposed.since().plusSeconds(600)));
  end
given:
  - {apiVersion: cluster.karmada.io/v1alpha1, kind: Cluster, metadata: {name: east}}
  - {apiVersion: cluster.karmada.io/v1alpha1, kind: Cluster, metadata: {name: west}}
  - apiVersion: work.karmada.io/v1alpha2
    kind: ResourceBinding
    metadata:
      name: web
      annotations:
        policy.karmada.io/applied-placement: '{"clusterTolerations": [{"key": "k", "operator": "Exists", "tolerationSeconds": 300}]}'
    spec: {clusters: [{name: east}, {name: west}]}
steps:
  - taint: {Cluster/east: "k:NoExecute", Cluster/west: "k:NoExecute"}
    expect:
      coming:
        - {target: Cluster/east, at: 10m, by: taintwise}
        - {target: Cluster/west, at: 5m, by: karmada}
