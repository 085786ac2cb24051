name: evictions wait in a namespace while its freeze is active
given:
  - {apiVersion: v1, kind: Node, metadata: {name: a}}
  - {apiVersion: v1, kind: Pod, metadata: {name: web, namespace: shop}, spec: {nodeName: a}}
  - {apiVersion: v1, kind: Pod, metadata: {name: job, namespace: lab}, spec: {nodeName: a}}
  - {apiVersion: example.com/v1, kind: ChangeFreeze, metadata: {name: sale, namespace: shop}, spec: {active: true}}
  - {apiVersion: example.com/v1, kind: Campaign, metadata: {name: sale, namespace: lab}, spec: {active: true}}
steps:
  - taint: {Node/a: "drain:NoExecute"}
    expect: {evicted: [Pod/lab/job], held: [Pod/shop/web]}
  - at: 1h
    delete: [Pod/lab/job]
    apply:
      - {apiVersion: example.com/v1, kind: ChangeFreeze, metadata: {name: sale, namespace: shop}, spec: {active: false}}
    expect: {evicted: [Pod/shop/web]}
