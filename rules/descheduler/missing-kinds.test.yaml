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
