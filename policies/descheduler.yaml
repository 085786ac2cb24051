# Evicts pods from a node whose NoSchedule taint they do not tolerate. A cordon alone evicts nobody.
# Opt a node in with: kubectl label node NAME taintwise/managed=true
apiVersion: descheduler/v1alpha2
kind: DeschedulerPolicy
nodeSelector: taintwise/managed=true
maxNoOfPodsToEvictTotal: 20
profiles:
  - name: taints
    pluginConfig:
      - name: RemovePodsViolatingNodeTaints
        args:
          excludedTaints: [node.kubernetes.io/unschedulable]
    plugins:
      deschedule:
        enabled: [RemovePodsViolatingNodeTaints]
