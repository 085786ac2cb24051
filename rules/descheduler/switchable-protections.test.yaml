name: local storage protects by default
given:
  - apiVersion: descheduler/v1alpha2
    kind: DeschedulerPolicy
    profiles:
      - name: taints
        plugins: {deschedule: {enabled: [RemovePodsViolatingNodeTaints]}}
        pluginConfig:
          - {name: RemovePodsViolatingNodeTaints}
  - {apiVersion: v1, kind: Node, metadata: {name: a}, spec: {taints: [{key: k, value: "v", effect: NoSchedule}]}}
  - {apiVersion: v1, kind: Node, metadata: {name: b}}
  - apiVersion: v1
    kind: Pod
    metadata: {name: p, ownerReferences: [{kind: ReplicaSet, name: web, uid: web}]}
    spec: {nodeName: a, volumes: [{name: v, emptyDir: {}}]}
steps:
  - expect:
      kept: [{workload: Pod/default/p, rule: keep-pod-with-local-storage}]
      evicted: []
  - apply:
      - apiVersion: descheduler/v1alpha2
        kind: DeschedulerPolicy
        profiles:
          - name: taints
            plugins: {deschedule: {enabled: [RemovePodsViolatingNodeTaints]}}
            pluginConfig:
              - {name: RemovePodsViolatingNodeTaints}
              - {name: DefaultEvictor, args: {podProtections: {defaultDisabled: [PodsWithLocalStorage]}}}
    expect:
      kept: []
      evicted: [Pod/default/p]
---
name: a DaemonSet protects by default
given:
  - apiVersion: descheduler/v1alpha2
    kind: DeschedulerPolicy
    profiles:
      - name: taints
        plugins: {deschedule: {enabled: [RemovePodsViolatingNodeTaints]}}
        pluginConfig:
          - {name: RemovePodsViolatingNodeTaints}
  - {apiVersion: v1, kind: Node, metadata: {name: a}, spec: {taints: [{key: k, value: "v", effect: NoSchedule}]}}
  - {apiVersion: v1, kind: Node, metadata: {name: b}}
  - apiVersion: v1
    kind: Pod
    metadata: {name: p, ownerReferences: [{kind: DaemonSet, name: logs, uid: logs}]}
    spec: {nodeName: a}
steps:
  - expect:
      kept: [{workload: Pod/default/p, rule: keep-daemonset-pod}]
      evicted: []
  - apply:
      - apiVersion: descheduler/v1alpha2
        kind: DeschedulerPolicy
        profiles:
          - name: taints
            plugins: {deschedule: {enabled: [RemovePodsViolatingNodeTaints]}}
            pluginConfig:
              - {name: RemovePodsViolatingNodeTaints}
              - {name: DefaultEvictor, args: {evictDaemonSetPods: true}}
    expect:
      kept: []
      evicted: [Pod/default/p]
---
name: system-critical priority protects by default
given:
  - apiVersion: descheduler/v1alpha2
    kind: DeschedulerPolicy
    profiles:
      - name: taints
        plugins: {deschedule: {enabled: [RemovePodsViolatingNodeTaints]}}
        pluginConfig:
          - {name: RemovePodsViolatingNodeTaints}
  - {apiVersion: v1, kind: Node, metadata: {name: a}, spec: {taints: [{key: k, value: "v", effect: NoSchedule}]}}
  - {apiVersion: v1, kind: Node, metadata: {name: b}}
  - apiVersion: v1
    kind: Pod
    metadata: {name: p, ownerReferences: [{kind: ReplicaSet, name: web, uid: web}]}
    spec: {nodeName: a, priority: 2000000000}
steps:
  - expect:
      kept: [{workload: Pod/default/p, rule: keep-system-critical-pod}]
      evicted: []
  - apply:
      - apiVersion: descheduler/v1alpha2
        kind: DeschedulerPolicy
        profiles:
          - name: taints
            plugins: {deschedule: {enabled: [RemovePodsViolatingNodeTaints]}}
            pluginConfig:
              - {name: RemovePodsViolatingNodeTaints}
              - {name: DefaultEvictor, args: {podProtections: {defaultDisabled: [SystemCriticalPods]}}}
    expect:
      kept: []
      evicted: [Pod/default/p]
---
name: a claim protects when asked
given:
  - apiVersion: descheduler/v1alpha2
    kind: DeschedulerPolicy
    profiles:
      - name: taints
        plugins: {deschedule: {enabled: [RemovePodsViolatingNodeTaints]}}
        pluginConfig:
          - {name: RemovePodsViolatingNodeTaints}
          - {name: DefaultEvictor, args: {podProtections: {extraEnabled: [PodsWithPVC]}}}
  - {apiVersion: v1, kind: Node, metadata: {name: a}, spec: {taints: [{key: k, value: "v", effect: NoSchedule}]}}
  - {apiVersion: v1, kind: Node, metadata: {name: b}}
  - apiVersion: v1
    kind: Pod
    metadata: {name: p, ownerReferences: [{kind: ReplicaSet, name: web, uid: web}]}
    spec: {nodeName: a, volumes: [{name: v, persistentVolumeClaim: {claimName: data}}]}
steps:
  - expect:
      kept: [{workload: Pod/default/p, rule: keep-pod-with-claim}]
      evicted: []
  - apply:
      - apiVersion: descheduler/v1alpha2
        kind: DeschedulerPolicy
        profiles:
          - name: taints
            plugins: {deschedule: {enabled: [RemovePodsViolatingNodeTaints]}}
            pluginConfig:
              - {name: RemovePodsViolatingNodeTaints}
    expect:
      kept: []
      evicted: [Pod/default/p]
---
name: protectedStorageClasses narrows that
given:
  - apiVersion: descheduler/v1alpha2
    kind: DeschedulerPolicy
    profiles:
      - name: taints
        plugins: {deschedule: {enabled: [RemovePodsViolatingNodeTaints]}}
        pluginConfig:
          - {name: RemovePodsViolatingNodeTaints}
          - {name: DefaultEvictor, args: {podProtections: {extraEnabled: [PodsWithPVC], config: {PodsWithPVC: {protectedStorageClasses: [{name: fast}]}}}}}
  - {apiVersion: v1, kind: Node, metadata: {name: a}, spec: {taints: [{key: k, value: "v", effect: NoSchedule}]}}
  - {apiVersion: v1, kind: Node, metadata: {name: b}}
  - apiVersion: v1
    kind: Pod
    metadata: {name: p, ownerReferences: [{kind: ReplicaSet, name: web, uid: web}]}
    spec: {nodeName: a, volumes: [{name: v, persistentVolumeClaim: {claimName: data}}]}
  - {apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: data}, spec: {storageClassName: fast}}
steps:
  - expect:
      kept: [{workload: Pod/default/p, rule: keep-pod-with-claim-of-protected-class}]
      evicted: []
  - apply:
      - apiVersion: descheduler/v1alpha2
        kind: DeschedulerPolicy
        profiles:
          - name: taints
            plugins: {deschedule: {enabled: [RemovePodsViolatingNodeTaints]}}
            pluginConfig:
              - {name: RemovePodsViolatingNodeTaints}
              - {name: DefaultEvictor, args: {podProtections: {extraEnabled: [PodsWithPVC], config: {PodsWithPVC: {protectedStorageClasses: [{name: slow}]}}}}}
    expect:
      kept: []
      evicted: [Pod/default/p]
---
name: resource claims protect when asked
given:
  - apiVersion: descheduler/v1alpha2
    kind: DeschedulerPolicy
    profiles:
      - name: taints
        plugins: {deschedule: {enabled: [RemovePodsViolatingNodeTaints]}}
        pluginConfig:
          - {name: RemovePodsViolatingNodeTaints}
          - {name: DefaultEvictor, args: {podProtections: {extraEnabled: [PodsWithResourceClaims]}}}
  - {apiVersion: v1, kind: Node, metadata: {name: a}, spec: {taints: [{key: k, value: "v", effect: NoSchedule}]}}
  - {apiVersion: v1, kind: Node, metadata: {name: b}}
  - apiVersion: v1
    kind: Pod
    metadata: {name: p, ownerReferences: [{kind: ReplicaSet, name: web, uid: web}]}
    spec: {nodeName: a, resourceClaims: [{name: gpu}]}
steps:
  - expect:
      kept: [{workload: Pod/default/p, rule: keep-pod-with-resource-claims}]
      evicted: []
  - apply:
      - apiVersion: descheduler/v1alpha2
        kind: DeschedulerPolicy
        profiles:
          - name: taints
            plugins: {deschedule: {enabled: [RemovePodsViolatingNodeTaints]}}
            pluginConfig:
              - {name: RemovePodsViolatingNodeTaints}
    expect:
      kept: []
      evicted: [Pod/default/p]
---
name: a pod with no budget is protected when asked
given:
  - apiVersion: descheduler/v1alpha2
    kind: DeschedulerPolicy
    profiles:
      - name: taints
        plugins: {deschedule: {enabled: [RemovePodsViolatingNodeTaints]}}
        pluginConfig:
          - {name: RemovePodsViolatingNodeTaints}
          - {name: DefaultEvictor, args: {podProtections: {extraEnabled: [PodsWithoutPDB]}}}
  - {apiVersion: v1, kind: Node, metadata: {name: a}, spec: {taints: [{key: k, value: "v", effect: NoSchedule}]}}
  - {apiVersion: v1, kind: Node, metadata: {name: b}}
  - apiVersion: v1
    kind: Pod
    metadata: {name: p, ownerReferences: [{kind: ReplicaSet, name: web, uid: web}]}
    spec: {nodeName: a}
  - apiVersion: v1
    kind: Pod
    metadata: {name: covered, ownerReferences: [{kind: ReplicaSet, name: web, uid: web}], labels: {app: web}}
    spec: {nodeName: a}
  - apiVersion: policy/v1
    kind: PodDisruptionBudget
    metadata: {name: b}
    spec: {selector: {matchLabels: {app: web}}}
    status: {disruptionsAllowed: 0}
steps:
  - expect:
      kept: [{workload: Pod/default/p, rule: keep-pod-without-budget}]
      evicted: [Pod/default/covered]
---
name: each profile protects by its own priority threshold
given:
  - apiVersion: descheduler/v1alpha2
    kind: DeschedulerPolicy
    profiles:
      - name: careful
        plugins: {deschedule: {enabled: [RemovePodsViolatingNodeTaints]}}
        pluginConfig:
          - {name: RemovePodsViolatingNodeTaints}
          - {name: DefaultEvictor, args: {priorityThreshold: {value: 10}}}
      - name: bold
        plugins: {deschedule: {enabled: [RemovePodsViolatingNodeTaints]}}
        pluginConfig:
          - {name: RemovePodsViolatingNodeTaints}
          - {name: DefaultEvictor, args: {priorityThreshold: {value: 1000}}}
  - apiVersion: v1
    kind: NodeList
    items:
      - {metadata: {name: a}, spec: {taints: [{key: k, effect: NoSchedule}]}}
      - {metadata: {name: b}}
  - apiVersion: v1
    kind: PodList
    items:
      - metadata: {name: p, ownerReferences: &web [{kind: ReplicaSet, name: web, uid: web, controller: true}]}
        spec: {nodeName: a, priority: 100}
      - {metadata: {name: q, ownerReferences: *web}, spec: {nodeName: a, priority: 1000}}
steps:
  - expect:
      evicted: [Pod/default/p]
---
name: the protections for claims leave out a pod that has none
given:
  - apiVersion: descheduler/v1alpha2
    kind: DeschedulerPolicy
    profiles:
      - name: taints
        plugins: {deschedule: {enabled: [RemovePodsViolatingNodeTaints]}}
        pluginConfig:
          - {name: RemovePodsViolatingNodeTaints}
          - {name: DefaultEvictor, args: {podProtections: {extraEnabled: [PodsWithPVC, PodsWithResourceClaims]}}}
  - apiVersion: v1
    kind: NodeList
    items:
      - {metadata: {name: a}, spec: {taints: [{key: k, effect: NoSchedule}]}}
      - {metadata: {name: b}}
  - apiVersion: v1
    kind: PodList
    items:
      - metadata: {name: p, ownerReferences: &web [{kind: ReplicaSet, name: web, uid: web, controller: true}]}
        spec: {nodeName: a}
      - metadata: {name: stateful, ownerReferences: *web}
        spec: {nodeName: a, volumes: [{name: v, persistentVolumeClaim: {claimName: data}}]}
steps:
  - expect:
      evicted: [Pod/default/p]
      kept: [{workload: Pod/default/stateful, rule: keep-pod-with-claim}]
---
name: with keep-pod-with-claim disabled, PodsWithPVC alone protects nothing
given:
  - {apiVersion: taintwise/v1alpha1, kind: Settings, spec: {disabledRules: [keep-pod-with-claim]}}
  - apiVersion: descheduler/v1alpha2
    kind: DeschedulerPolicy
    profiles:
      - name: taints
        plugins: {deschedule: {enabled: [RemovePodsViolatingNodeTaints]}}
        pluginConfig:
          - {name: RemovePodsViolatingNodeTaints}
          - {name: DefaultEvictor, args: {podProtections: {extraEnabled: [PodsWithPVC]}}}
  - apiVersion: v1
    kind: NodeList
    items:
      - {metadata: {name: a}, spec: {taints: [{key: k, effect: NoSchedule}]}}
      - {metadata: {name: b}}
  - apiVersion: v1
    kind: PodList
    items:
      - metadata: {name: p, ownerReferences: &web [{kind: ReplicaSet, name: web, uid: web, controller: true}]}
        spec: {nodeName: a, volumes: [{name: v, persistentVolumeClaim: {claimName: data}}]}
steps:
  - expect:
      evicted: [Pod/default/p]
---
name: protectedStorageClasses does nothing without PodsWithPVC
given:
  - apiVersion: descheduler/v1alpha2
    kind: DeschedulerPolicy
    profiles:
      - name: taints
        plugins: {deschedule: {enabled: [RemovePodsViolatingNodeTaints]}}
        pluginConfig:
          - {name: RemovePodsViolatingNodeTaints}
          - name: DefaultEvictor
            args: {podProtections: {config: {PodsWithPVC: {protectedStorageClasses: [{name: fast}]}}}}
  - apiVersion: v1
    kind: NodeList
    items:
      - {metadata: {name: a}, spec: {taints: [{key: k, effect: NoSchedule}]}}
      - {metadata: {name: b}}
  - apiVersion: v1
    kind: PersistentVolumeClaimList
    items:
      - {metadata: {name: data}, spec: {storageClassName: fast}}
  - apiVersion: v1
    kind: PodList
    items:
      - metadata: {name: p, ownerReferences: &web [{kind: ReplicaSet, name: web, uid: web, controller: true}]}
        spec: {nodeName: a, volumes: [{name: v, persistentVolumeClaim: {claimName: data}}]}
steps:
  - expect:
      evicted: [Pod/default/p]
---
name: a claim protects when it has no class, or is missing from the pod's own namespace
given:
  - apiVersion: descheduler/v1alpha2
    kind: DeschedulerPolicy
    profiles:
      - name: taints
        plugins: {deschedule: {enabled: [RemovePodsViolatingNodeTaints]}}
        pluginConfig:
          - {name: RemovePodsViolatingNodeTaints}
          - name: DefaultEvictor
            args: {podProtections: {extraEnabled: [PodsWithPVC],
              config: {PodsWithPVC: {protectedStorageClasses: [{name: fast}]}}}}
  - apiVersion: v1
    kind: NodeList
    items:
      - {metadata: {name: a}, spec: {taints: [{key: k, effect: NoSchedule}]}}
      - {metadata: {name: b}}
  - apiVersion: v1
    kind: PersistentVolumeClaimList
    items:
      - {metadata: {name: scratch}, spec: {storageClassName: slow}}
      - {metadata: {name: classless}, spec: {accessModes: [ReadWriteOnce]}}
  - apiVersion: v1
    kind: PodList
    items:
      - metadata: {name: slow, ownerReferences: &web [{kind: ReplicaSet, name: web, uid: web, controller: true}]}
        spec: {nodeName: a, volumes: [{name: v, persistentVolumeClaim: {claimName: scratch}}]}
      - metadata: {name: classless, ownerReferences: *web}
        spec: {nodeName: a, volumes: [{name: v, persistentVolumeClaim: {claimName: classless}}]}
      - metadata: {name: missing, ownerReferences: *web}
        spec: {nodeName: a, volumes: [{name: v, persistentVolumeClaim: {claimName: gone}}]}
      - metadata: {name: elsewhere, namespace: shop, ownerReferences: *web}
        spec: {nodeName: a, volumes: [{name: v, persistentVolumeClaim: {claimName: scratch}}]}
steps:
  - expect:
      evicted: [Pod/default/slow]
      kept: [Pod/default/classless, Pod/default/missing, Pod/shop/elsewhere]
---
name: a budget covers no pod of another namespace
given:
  - apiVersion: descheduler/v1alpha2
    kind: DeschedulerPolicy
    profiles:
      - name: taints
        plugins: {deschedule: {enabled: [RemovePodsViolatingNodeTaints]}}
        pluginConfig:
          - {name: RemovePodsViolatingNodeTaints}
          - {name: DefaultEvictor, args: {podProtections: {extraEnabled: [PodsWithoutPDB]}}}
  - apiVersion: v1
    kind: NodeList
    items:
      - {metadata: {name: a}, spec: {taints: [{key: k, effect: NoSchedule}]}}
      - {metadata: {name: b}}
  - apiVersion: policy/v1
    kind: PodDisruptionBudgetList
    items:
      - {metadata: {name: b}, spec: {selector: {}}, status: {disruptionsAllowed: 1}}
  - apiVersion: v1
    kind: PodList
    items:
      - metadata: {name: p, ownerReferences: &web [{kind: ReplicaSet, name: web, uid: web, controller: true}]}
        spec: {nodeName: a}
      - {metadata: {name: q, namespace: shop, ownerReferences: *web}, spec: {nodeName: a}}
steps:
  - expect:
      evicted: [Pod/default/p]
      kept: [{workload: Pod/shop/q, rule: keep-pod-without-budget}]
