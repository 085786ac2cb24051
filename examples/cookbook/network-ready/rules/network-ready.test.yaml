name: a node is tainted until its own network pod is Ready
given:
  - {apiVersion: v1, kind: Node, metadata: {name: a}}
  - {apiVersion: v1, kind: Node, metadata: {name: b}}
  - apiVersion: v1
    kind: Pod
    metadata: {name: cilium-a, namespace: kube-system, labels: {k8s-app: cilium}}
    spec: {nodeName: a}
    status: {conditions: [{type: Ready, status: "False"}]}
  - apiVersion: v1
    kind: Pod
    metadata: {name: cilium-b, namespace: kube-system, labels: {k8s-app: cilium}}
    spec: {nodeName: b}
    status: {conditions: [{type: Ready, status: "True"}]}
  - apiVersion: v1
    kind: Pod
    metadata: {name: dns, namespace: kube-system}
    spec: {nodeName: a}
    status: {conditions: [{type: Ready, status: "True"}]}
  - apiVersion: v1
    kind: Pod
    metadata: {name: imitation, labels: {k8s-app: cilium}}
    spec: {nodeName: a}
    status: {conditions: [{type: Ready, status: "True"}]}
steps:
  - expect:
      taints: {Node/a: ["example.com/no-network:NoSchedule"], Node/b: []}
  - at: 1m
    apply:
      - apiVersion: v1
        kind: Pod
        metadata: {name: cilium-a, namespace: kube-system, labels: {k8s-app: cilium}}
        spec: {nodeName: a}
        status: {conditions: [{type: Ready, status: "True"}]}
    expect:
      taints: {Node/a: []}
