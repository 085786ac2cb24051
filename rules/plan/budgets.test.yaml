name: a budget is bypassed only past what it allows, and a finished pod does not count
given:
  - {apiVersion: v1, kind: Node, metadata: {name: a}}
  - {apiVersion: v1, kind: Pod, metadata: {name: p, labels: {app: web}}, spec: {nodeName: a}}
  - {apiVersion: v1, kind: Pod, metadata: {name: q}, spec: {nodeName: a}}
  - {apiVersion: v1, kind: Pod, metadata: {name: done, labels: {app: web}}, spec: {nodeName: a}, status: {phase: Succeeded}}
  - {apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: all}, spec: {selector: {}}, status: {disruptionsAllowed: 1}}
  - apiVersion: policy/v1
    kind: PodDisruptionBudget
    metadata: {name: web}
    spec: {selector: {matchLabels: {app: web}}}
    status: {disruptionsAllowed: 1}
steps:
  - plan:
      taint: {Node/a: "k:NoExecute"}
      expect: {bypassed: [PodDisruptionBudget/default/all]}
