apiVersion: taintwise/v1alpha1
kind: EvictionGuard
metadata: {name: maintenance-window}
spec:
  namespaces: [batch]
  windows: [{days: [Sat, Sun], from: "22:00", to: "04:00", timeZone: Europe/Berlin}]
  # The node is gone in two minutes, whatever the hour.
  emergencyTaints: [aws-node-termination-handler/spot-itn]
