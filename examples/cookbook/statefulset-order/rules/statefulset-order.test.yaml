name: the pods leave from the highest ordinal down, each after the one before is Ready
given:
  - {apiVersion: v1, kind: Node, metadata: {name: a}}
  - {apiVersion: v1, kind: Node, metadata: {name: b}}
  - apiVersion: v1
    kind: Pod
    metadata: {name: db-0, ownerReferences: [{kind: StatefulSet, name: db}]}
    spec: {nodeName: a}
    status: {conditions: [{type: Ready, status: "True"}]}
  - apiVersion: v1
    kind: Pod
    metadata: {name: db-1, ownerReferences: [{kind: StatefulSet, name: db}]}
    spec: {nodeName: a}
    status: {conditions: [{type: Ready, status: "True"}]}
  - apiVersion: v1
    kind: Pod
    metadata: {name: db-2, ownerReferences: [{kind: StatefulSet, name: db}]}
    spec: {nodeName: b}
    status: {conditions: [{type: Ready, status: "True"}]}
  - apiVersion: v1
    kind: Pod
    metadata: {name: cache-0, ownerReferences: [{kind: StatefulSet, name: cache}]}
    spec: {nodeName: a}
    status: {conditions: [{type: Ready, status: "True"}]}
steps:
  - taint: {Node/a: "drain:NoExecute"}
    expect:
      evicted: [Pod/default/db-1, Pod/default/cache-0]
      held: [{workload: Pod/default/db-0, rule: hold-lower-ordinal}]
  - at: 10s
    delete: [Pod/default/cache-0]
    apply:
      - apiVersion: v1
        kind: Pod
        metadata: {name: db-1, ownerReferences: [{kind: StatefulSet, name: db}]}
        spec: {nodeName: b}
        status: {conditions: [{type: Ready, status: "False"}]}
    expect:
      evicted: []
      held: [{workload: Pod/default/db-0, rule: hold-until-set-is-ready}]
  - at: 40s
    apply:
      - apiVersion: v1
        kind: Pod
        metadata: {name: db-1, ownerReferences: [{kind: StatefulSet, name: db}]}
        spec: {nodeName: b}
        status: {conditions: [{type: Ready, status: "True"}]}
    expect: {evicted: [Pod/default/db-0]}
