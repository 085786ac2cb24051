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
