name: OpenShift's descheduler only reports by default, and never touches OpenShift's namespaces
given:
  - {apiVersion: operator.openshift.io/v1, kind: KubeDescheduler, metadata: {name: cluster}, spec: {deschedulingIntervalSeconds: 60, profiles: [AffinityAndTaints]}}
  - {apiVersion: v1, kind: Node, metadata: {name: a}, spec: {taints: [{key: k, effect: NoSchedule}]}, status: {conditions: [{type: Ready, status: "True"}]}}
  - {apiVersion: v1, kind: Node, metadata: {name: b}, status: {conditions: [{type: Ready, status: "True"}]}}
  - {apiVersion: v1, kind: Pod, metadata: {name: web-1, labels: {app: web}, ownerReferences: [{kind: ReplicaSet, name: web, uid: web}]}, spec: {nodeName: a}}
  - {apiVersion: v1, kind: Pod, metadata: {name: dns-1, labels: {app: dns}, ownerReferences: [{kind: ReplicaSet, name: dns, uid: dns}], namespace: openshift-dns}, spec: {nodeName: a}}
steps:
  - expect: {evicted: [], kept: [{workload: Pod/default/web-1, reason: the mode Predictive}, Pod/openshift-dns/dns-1]}
  - apply:
      - {apiVersion: operator.openshift.io/v1, kind: KubeDescheduler, metadata: {name: cluster}, spec: {deschedulingIntervalSeconds: 60, profiles: [AffinityAndTaints], mode: Automatic}}
    expect:
      evicted: [Pod/default/web-1]
      kept: [{workload: Pod/openshift-dns/dns-1, rule: keep-pod-in-protected-namespace}]
---
name: a plugin that the build lacks keeps the descheduler from starting
given:
  - {apiVersion: taintwise/v1alpha1, kind: Settings, spec: {deschedulerPlugins: [Other]}}
  - {apiVersion: descheduler/v1alpha2, kind: DeschedulerPolicy, profiles: [{name: tidy, pluginConfig: [{name: SpotRebalancer}, {name: RemovePodsViolatingNodeTaints}], plugins: {deschedule: {enabled: [RemovePodsViolatingNodeTaints]}}}]}
  - {apiVersion: v1, kind: Node, metadata: {name: a}, spec: {taints: [{key: k, effect: NoSchedule}]}, status: {conditions: [{type: Ready, status: "True"}]}}
  - {apiVersion: v1, kind: Node, metadata: {name: b}, status: {conditions: [{type: Ready, status: "True"}]}}
  - {apiVersion: v1, kind: Pod, metadata: {name: web-1, ownerReferences: [{kind: ReplicaSet, name: web, uid: web}]}, spec: {nodeName: a}}
steps:
  - expect: {evicted: [], warnings: [SpotRebalancer is no plugin]}
---
name: a vendor's plugin that Settings names does not
given:
  - {apiVersion: taintwise/v1alpha1, kind: Settings, spec: {deschedulerPlugins: [SpotRebalancer]}}
  - {apiVersion: descheduler/v1alpha2, kind: DeschedulerPolicy, profiles: [{name: tidy, pluginConfig: [{name: SpotRebalancer}, {name: RemovePodsViolatingNodeTaints}], plugins: {deschedule: {enabled: [RemovePodsViolatingNodeTaints]}}}]}
  - {apiVersion: v1, kind: Node, metadata: {name: a}, spec: {taints: [{key: k, effect: NoSchedule}]}, status: {conditions: [{type: Ready, status: "True"}]}}
  - {apiVersion: v1, kind: Node, metadata: {name: b}, status: {conditions: [{type: Ready, status: "True"}]}}
  - {apiVersion: v1, kind: Pod, metadata: {name: web-1, ownerReferences: [{kind: ReplicaSet, name: web, uid: web}]}, spec: {nodeName: a}}
steps:
  - expect: {evicted: [Pod/default/web-1], warnings: []}
