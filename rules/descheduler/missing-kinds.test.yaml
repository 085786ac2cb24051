name: a policy warns of each kind that it needs, until one arrives
given:
  - apiVersion: descheduler/v1alpha2
    kind: DeschedulerPolicy
    profiles:
      - name: taints
        plugins: {deschedule: {enabled: [RemovePodsViolatingNodeTaints]}}
        pluginConfig:
          - {name: RemovePodsViolatingNodeTaints}
          - {name: DefaultEvictor, args: {namespaceLabelSelector: {matchLabels: {team: a}},
              podProtections: {extraEnabled: [PodsWithPVC, PodsWithoutPDB], config: {PodsWithPVC: {protectedStorageClasses: [{name: fast}]}}}}}
  - {apiVersion: v1, kind: Node, metadata: {name: a}, spec: {taints: [{key: k, value: "v", effect: NoSchedule}]}}
  - {apiVersion: v1, kind: Node, metadata: {name: b}}
steps:
  - expect:
      warnings: [no Namespace, no PersistentVolumeClaim, no PodDisruptionBudget]
  - apply:
      - {apiVersion: v1, kind: Namespace, metadata: {name: default, labels: {team: a}}}
      - {apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: data}, spec: {storageClassName: fast}}
      - {apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: b}, spec: {selector: {}}, status: {disruptionsAllowed: 1}}
    expect:
      warnings: []
---
name: a profile that is not enabled needs no kind
given:
  - apiVersion: descheduler/v1alpha2
    kind: DeschedulerPolicy
    profiles:
      - name: taints
        plugins: {deschedule: {enabled: [RemovePodsViolatingNodeTaints]}}
        pluginConfig:
          - {name: RemovePodsViolatingNodeTaints}
      - name: unused
        pluginConfig:
          - {name: RemovePodsViolatingNodeTaints}
          - name: DefaultEvictor
            args: {namespaceLabelSelector: {matchLabels: {team: a}}, podProtections: {
              extraEnabled: [PodsWithPVC, PodsWithoutPDB], config: {PodsWithPVC: {protectedStorageClasses: [{name: fast}]}}}}
  - apiVersion: v1
    kind: NodeList
    items:
      - {metadata: {name: a}, spec: {taints: [{key: k, effect: NoSchedule}]}}
      - {metadata: {name: b}}
steps:
  - expect:
      warnings: [not under deschedule.enabled]
---
name: claims are needed only when one profile has both PodsWithPVC and protectedStorageClasses
given:
  - apiVersion: descheduler/v1alpha2
    kind: DeschedulerPolicy
    profiles:
      - name: any-claim
        plugins: {deschedule: {enabled: [RemovePodsViolatingNodeTaints]}}
        pluginConfig:
          - {name: RemovePodsViolatingNodeTaints}
          - {name: DefaultEvictor, args: {podProtections: {extraEnabled: [PodsWithPVC]}}}
      - name: classes-alone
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
steps:
  - expect:
      warnings: []
