name: a wildcard or an empty value gets a warning, and a key or key=value does not
given:
  - {apiVersion: v1, kind: Node, metadata: {name: a}}
  - {apiVersion: v1, kind: Node, metadata: {name: b}}
  - apiVersion: descheduler/v1alpha2
    kind: DeschedulerPolicy
    profiles:
      - name: excluding
        plugins: &plugins {deschedule: {enabled: [RemovePodsViolatingNodeTaints]}}
        pluginConfig: [{name: RemovePodsViolatingNodeTaints, args: {excludedTaints: [gpu, a=b, "gpu*"]}}]
      - name: including
        plugins: *plugins
        pluginConfig: [{name: RemovePodsViolatingNodeTaints, args: {includedTaints: [gpu, "a="]}}]
options: {partial: true}
steps:
  - expect:
      warnings: ["excludedTaints[2]: `gpu*` is taken literally", "includedTaints[1]: `a=` is taken literally"]
---
name: the warning for excludedTaints can be disabled, and that for includedTaints stays
given:
  - {apiVersion: taintwise/v1alpha1, kind: Settings, spec: {disabledRules: [fault-malformed-excluded-taint]}}
  - apiVersion: descheduler/v1alpha2
    kind: DeschedulerPolicy
    profiles:
      - name: excluding
        plugins: {deschedule: {enabled: [RemovePodsViolatingNodeTaints]}}
        pluginConfig:
          - {name: RemovePodsViolatingNodeTaints, args: {excludedTaints: ["gpu*"]}}
      - name: including
        plugins: {deschedule: {enabled: [RemovePodsViolatingNodeTaints]}}
        pluginConfig:
          - {name: RemovePodsViolatingNodeTaints, args: {includedTaints: ["gpu*"]}}
  - apiVersion: v1
    kind: NodeList
    items:
      - {metadata: {name: a}, spec: {taints: [{key: k, effect: NoSchedule}]}}
      - {metadata: {name: b}}
steps:
  - expect:
      warnings: ["includedTaints[0]: `gpu*` is taken literally"]
---
name: the warning for includedTaints can be disabled, and that for excludedTaints stays
given:
  - {apiVersion: taintwise/v1alpha1, kind: Settings, spec: {disabledRules: [fault-malformed-included-taint]}}
  - apiVersion: descheduler/v1alpha2
    kind: DeschedulerPolicy
    profiles:
      - name: excluding
        plugins: {deschedule: {enabled: [RemovePodsViolatingNodeTaints]}}
        pluginConfig:
          - {name: RemovePodsViolatingNodeTaints, args: {excludedTaints: ["gpu*"]}}
      - name: including
        plugins: {deschedule: {enabled: [RemovePodsViolatingNodeTaints]}}
        pluginConfig:
          - {name: RemovePodsViolatingNodeTaints, args: {includedTaints: ["gpu*"]}}
  - apiVersion: v1
    kind: NodeList
    items:
      - {metadata: {name: a}, spec: {taints: [{key: k, effect: NoSchedule}]}}
      - {metadata: {name: b}}
steps:
  - expect:
      warnings: ["excludedTaints[0]: `gpu*` is taken literally"]
---
name: the warning stops for the list whose comparing rule is disabled
given:
  - {apiVersion: taintwise/v1alpha1, kind: Settings, spec: {disabledRules: [keep-for-excluded-taint]}}
  - apiVersion: descheduler/v1alpha2
    kind: DeschedulerPolicy
    profiles:
      - name: excluding
        plugins: {deschedule: {enabled: [RemovePodsViolatingNodeTaints]}}
        pluginConfig:
          - {name: RemovePodsViolatingNodeTaints, args: {excludedTaints: ["gpu*"]}}
      - name: including
        plugins: {deschedule: {enabled: [RemovePodsViolatingNodeTaints]}}
        pluginConfig:
          - {name: RemovePodsViolatingNodeTaints, args: {includedTaints: ["gpu*"]}}
  - apiVersion: v1
    kind: NodeList
    items:
      - {metadata: {name: a}, spec: {taints: [{key: k, effect: NoSchedule}]}}
      - {metadata: {name: b}}
steps:
  - expect:
      warnings: ["includedTaints[0]: `gpu*` is taken literally"]
