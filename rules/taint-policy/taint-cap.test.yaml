name: of 100 nodes 80 match and 4 are tainted, so a cap of 10% adds 6 and holds 70
given:
  - apiVersion: taintwise/v1alpha1
    kind: TaintPolicy
    metadata: {name: p}
    spec:
      targetKind: Node
      addOnConditions: [{conditionType: Bad, operator: In, statusValues: ["True"]}]
      removeOnConditions: [{conditionType: Bad, operator: In, statusValues: ["False"]}]
      taints: [{key: k, effect: NoSchedule}]
      maxTainted: 10%
  - &noden00
    apiVersion: v1
    kind: Node
    metadata: {name: n00}
    spec: {taints: [{key: k, effect: NoSchedule}]}
    status: {conditions: [{type: Bad, status: "True"}]}
  - {<<: *noden00, metadata: {name: n01}}
  - {<<: *noden00, metadata: {name: n02}}
  - {<<: *noden00, metadata: {name: n03}}
  - &noden04 {apiVersion: v1, kind: Node, metadata: {name: n04}, status: {conditions: [{type: Bad, status: "True"}]}}
  - {<<: *noden04, metadata: {name: n05}}
  - {<<: *noden04, metadata: {name: n06}}
  - {<<: *noden04, metadata: {name: n07}}
  - {<<: *noden04, metadata: {name: n08}}
  - {<<: *noden04, metadata: {name: n09}}
  - {<<: *noden04, metadata: {name: n10}}
  - {<<: *noden04, metadata: {name: n11}}
  - {<<: *noden04, metadata: {name: n12}}
  - {<<: *noden04, metadata: {name: n13}}
  - {<<: *noden04, metadata: {name: n14}}
  - {<<: *noden04, metadata: {name: n15}}
  - {<<: *noden04, metadata: {name: n16}}
  - {<<: *noden04, metadata: {name: n17}}
  - {<<: *noden04, metadata: {name: n18}}
  - {<<: *noden04, metadata: {name: n19}}
  - {<<: *noden04, metadata: {name: n20}}
  - {<<: *noden04, metadata: {name: n21}}
  - {<<: *noden04, metadata: {name: n22}}
  - {<<: *noden04, metadata: {name: n23}}
  - {<<: *noden04, metadata: {name: n24}}
  - {<<: *noden04, metadata: {name: n25}}
  - {<<: *noden04, metadata: {name: n26}}
  - {<<: *noden04, metadata: {name: n27}}
  - {<<: *noden04, metadata: {name: n28}}
  - {<<: *noden04, metadata: {name: n29}}
  - {<<: *noden04, metadata: {name: n30}}
  - {<<: *noden04, metadata: {name: n31}}
  - {<<: *noden04, metadata: {name: n32}}
  - {<<: *noden04, metadata: {name: n33}}
  - {<<: *noden04, metadata: {name: n34}}
  - {<<: *noden04, metadata: {name: n35}}
  - {<<: *noden04, metadata: {name: n36}}
  - {<<: *noden04, metadata: {name: n37}}
  - {<<: *noden04, metadata: {name: n38}}
  - {<<: *noden04, metadata: {name: n39}}
  - {<<: *noden04, metadata: {name: n40}}
  - {<<: *noden04, metadata: {name: n41}}
  - {<<: *noden04, metadata: {name: n42}}
  - {<<: *noden04, metadata: {name: n43}}
  - {<<: *noden04, metadata: {name: n44}}
  - {<<: *noden04, metadata: {name: n45}}
  - {<<: *noden04, metadata: {name: n46}}
  - {<<: *noden04, metadata: {name: n47}}
  - {<<: *noden04, metadata: {name: n48}}
  - {<<: *noden04, metadata: {name: n49}}
  - {<<: *noden04, metadata: {name: n50}}
  - {<<: *noden04, metadata: {name: n51}}
  - {<<: *noden04, metadata: {name: n52}}
  - {<<: *noden04, metadata: {name: n53}}
  - {<<: *noden04, metadata: {name: n54}}
  - {<<: *noden04, metadata: {name: n55}}
  - {<<: *noden04, metadata: {name: n56}}
  - {<<: *noden04, metadata: {name: n57}}
  - {<<: *noden04, metadata: {name: n58}}
  - {<<: *noden04, metadata: {name: n59}}
  - {<<: *noden04, metadata: {name: n60}}
  - {<<: *noden04, metadata: {name: n61}}
  - {<<: *noden04, metadata: {name: n62}}
  - {<<: *noden04, metadata: {name: n63}}
  - {<<: *noden04, metadata: {name: n64}}
  - {<<: *noden04, metadata: {name: n65}}
  - {<<: *noden04, metadata: {name: n66}}
  - {<<: *noden04, metadata: {name: n67}}
  - {<<: *noden04, metadata: {name: n68}}
  - {<<: *noden04, metadata: {name: n69}}
  - {<<: *noden04, metadata: {name: n70}}
  - {<<: *noden04, metadata: {name: n71}}
  - {<<: *noden04, metadata: {name: n72}}
  - {<<: *noden04, metadata: {name: n73}}
  - {<<: *noden04, metadata: {name: n74}}
  - {<<: *noden04, metadata: {name: n75}}
  - {<<: *noden04, metadata: {name: n76}}
  - {<<: *noden04, metadata: {name: n77}}
  - {<<: *noden04, metadata: {name: n78}}
  - {<<: *noden04, metadata: {name: n79}}
  - &noden80 {apiVersion: v1, kind: Node, metadata: {name: n80}, status: {conditions: [{type: Bad, status: "False"}]}}
  - {<<: *noden80, metadata: {name: n81}}
  - {<<: *noden80, metadata: {name: n82}}
  - {<<: *noden80, metadata: {name: n83}}
  - {<<: *noden80, metadata: {name: n84}}
  - {<<: *noden80, metadata: {name: n85}}
  - {<<: *noden80, metadata: {name: n86}}
  - {<<: *noden80, metadata: {name: n87}}
  - {<<: *noden80, metadata: {name: n88}}
  - {<<: *noden80, metadata: {name: n89}}
  - {<<: *noden80, metadata: {name: n90}}
  - {<<: *noden80, metadata: {name: n91}}
  - {<<: *noden80, metadata: {name: n92}}
  - {<<: *noden80, metadata: {name: n93}}
  - {<<: *noden80, metadata: {name: n94}}
  - {<<: *noden80, metadata: {name: n95}}
  - {<<: *noden80, metadata: {name: n96}}
  - {<<: *noden80, metadata: {name: n97}}
  - {<<: *noden80, metadata: {name: n98}}
  - {<<: *noden80, metadata: {name: n99}}
steps:
  - expect:
      added: [Node/n04, Node/n05, Node/n06, Node/n07, Node/n08, Node/n09]
      held: [Node/n10, Node/n11, Node/n12, Node/n13, Node/n14, Node/n15, Node/n16, Node/n17, Node/n18, Node/n19,
        Node/n20, Node/n21, Node/n22, Node/n23, Node/n24, Node/n25, Node/n26, Node/n27, Node/n28, Node/n29,
        Node/n30, Node/n31, Node/n32, Node/n33, Node/n34, Node/n35, Node/n36, Node/n37, Node/n38, Node/n39,
        Node/n40, Node/n41, Node/n42, Node/n43, Node/n44, Node/n45, Node/n46, Node/n47, Node/n48, Node/n49,
        Node/n50, Node/n51, Node/n52, Node/n53, Node/n54, Node/n55, Node/n56, Node/n57, Node/n58, Node/n59,
        Node/n60, Node/n61, Node/n62, Node/n63, Node/n64, Node/n65, Node/n66, Node/n67, Node/n68, Node/n69,
        Node/n70, Node/n71, Node/n72, Node/n73, Node/n74, Node/n75, Node/n76, Node/n77, Node/n78, Node/n79]
---
name: a place that comes free goes to the node that has waited longest
given:
  - apiVersion: taintwise/v1alpha1
    kind: TaintPolicy
    metadata: {name: p}
    spec:
      targetKind: Node
      addOnConditions: [{conditionType: Bad, operator: In, statusValues: ["True"]}]
      removeOnConditions: [{conditionType: Bad, operator: In, statusValues: ["False"]}]
      taints: [{key: k, effect: NoSchedule}]
      maxTainted: 1
  - {apiVersion: v1, kind: Node, metadata: {name: a}}
  - {apiVersion: v1, kind: Node, metadata: {name: b}}
  - {apiVersion: v1, kind: Node, metadata: {name: c}, status: {conditions: [{type: Bad, status: "True"}]}}
steps:
  - at: 1m
    condition: {Node/b: Bad=True}
  - at: 2m
    condition: {Node/a: Bad=True}
    expect:
      added: [Node/c]
      held: [Node/a, Node/b]
  - at: 3m
    condition: {Node/c: Bad=False}
    expect:
      added: [Node/b]
      held: [Node/a]
---
name: a place is used by a selected node with the policy's own taint, even if its condition is gone
options: {once: true}
given:
  - apiVersion: taintwise/v1alpha1
    kind: TaintPolicy
    metadata: {name: p}
    spec:
      targetKind: Node
      addOnConditions: [{conditionType: Bad, operator: In, statusValues: ["True"]}]
      taints: [{key: k, effect: NoSchedule}]
      selector: {matchLabels: {pool: gpu}}
      maxTainted: 2
  - apiVersion: taintwise/v1alpha1
    kind: TaintPolicy
    metadata: {name: q}
    spec:
      targetKind: Node
      addOnConditions: [{conditionType: Slow, operator: In, statusValues: ["True"]}]
      taints: [{key: l, effect: NoSchedule}]
  - apiVersion: v1
    kind: NodeList
    items:
      - {metadata: {name: tainted, labels: {pool: gpu}}, spec: {taints: [{key: k, effect: NoSchedule}]}}
      - metadata: {name: outside}
        spec: {taints: [{key: k, effect: NoSchedule}, {key: l, effect: NoSchedule}]}
        status: {conditions: [{type: Slow, status: "True"}]}
      - {metadata: {name: a, labels: {pool: gpu}}, status: {conditions: [{type: Bad, status: "True"}]}}
      - metadata: {name: b, labels: {pool: gpu}}
        spec: {taints: [{key: other, effect: NoSchedule}]}
        status: {conditions: [{type: Bad, status: "True"}]}
steps:
  - expect:
      added: [Node/a]
      held: [Node/b]
      facts:
        Marked: [{policy: TaintPolicy/p, target: Node/tainted}]
        Contender: [{policy: TaintPolicy/p, target: Node/a}, {policy: TaintPolicy/p, target: Node/b}]
---
name: a share is taken of the targets of the policy's kind that match its selector
given:
  - apiVersion: taintwise/v1alpha1
    kind: TaintPolicy
    metadata: {name: p}
    spec:
      targetKind: Node
      addOnConditions: [{conditionType: Bad, operator: In, statusValues: ["True"]}]
      taints: [{key: k, effect: NoSchedule}]
      selector: {matchLabels: {pool: gpu}}
      maxTainted: 50%
  - apiVersion: v1
    kind: NodeList
    items:
      - {metadata: {name: a, labels: {pool: gpu}}, status: {conditions: [{type: Bad, status: "True"}]}}
      - {metadata: {name: b, labels: {pool: gpu}}, status: {conditions: [{type: Bad, status: "True"}]}}
      - {metadata: {name: plain-1}}
      - {metadata: {name: plain-2}}
  - apiVersion: cluster.karmada.io/v1alpha1
    kind: ClusterList
    items:
      - {metadata: {name: c, labels: {pool: gpu}}, status: {conditions: [{type: Ready, status: "True"}]}}
      - {metadata: {name: d, labels: {pool: gpu}}, status: {conditions: [{type: Ready, status: "True"}]}}
steps:
  - expect:
      added: [Node/a]
      held: [{target: Node/b, reason: allows 1 of 2 selected targets}]
---
name: each policy has its own places and its own queue
options: {once: true}
given:
  - apiVersion: taintwise/v1alpha1
    kind: TaintPolicy
    metadata: {name: p}
    spec:
      targetKind: Node
      addOnConditions: [{conditionType: Bad, operator: In, statusValues: ["True"]}]
      taints: [{key: k, effect: NoSchedule}]
      maxTainted: 1
  - apiVersion: taintwise/v1alpha1
    kind: TaintPolicy
    metadata: {name: q}
    spec:
      targetKind: Node
      addOnConditions: [{conditionType: Slow, operator: In, statusValues: ["True"]}]
      taints: [{key: l, effect: NoSchedule}]
      maxTainted: 2
  - apiVersion: v1
    kind: NodeList
    items:
      - metadata: {name: slow}
        status: {conditions: [{type: Slow, status: "True", lastTransitionTime: "2025-12-31T23:00:00Z"}]}
      - metadata: {name: bad}
        status: {conditions: [{type: Bad, status: "True", lastTransitionTime: "2025-12-31T23:30:00Z"}]}
      - metadata: {name: both}
        spec: {taints: [{key: l, effect: NoSchedule}]}
        status: {conditions: [{type: Bad, status: "True", lastTransitionTime: "2026-01-01T00:00:00Z"},
          {type: Slow, status: "True", lastTransitionTime: "2026-01-01T00:00:00Z"}]}
steps:
  - expect:
      added: [{target: Node/bad, policy: TaintPolicy/p}, {target: Node/slow, policy: TaintPolicy/q}]
      held: [{target: Node/both, policy: TaintPolicy/p}]
---
name: a node that still waits for addAfter needs no place, and does not lift the cap for the others
given:
  - apiVersion: taintwise/v1alpha1
    kind: TaintPolicy
    metadata: {name: p}
    spec:
      targetKind: Node
      addOnConditions: [{conditionType: Bad, operator: In, statusValues: ["True"]}]
      taints: [{key: k, effect: NoSchedule}]
      addAfter: 5m
      maxTainted: 1
  - apiVersion: v1
    kind: NodeList
    items:
      - metadata: {name: a}
        status: {conditions: [{type: Bad, status: "True", lastTransitionTime: "2025-12-31T23:00:00Z"}]}
      - metadata: {name: b}
        status: {conditions: [{type: Bad, status: "True", lastTransitionTime: "2025-12-31T23:30:00Z"}]}
      - metadata: {name: fresh}
        status: {conditions: [{type: Bad, status: "True", lastTransitionTime: "2026-01-01T00:00:00Z"}]}
steps:
  - expect:
      added: [Node/a]
      held: [{target: Node/b, rule: hold-taint-past-cap}, {target: Node/fresh, rule: hold-taint-during-delay}]
---
name: neither another policy's delay nor a delayed removal lets a node past the cap
given:
  - apiVersion: taintwise/v1alpha1
    kind: TaintPolicy
    metadata: {name: p}
    spec:
      targetKind: Node
      addOnConditions: [{conditionType: Bad, operator: In, statusValues: ["True"]}]
      removeOnConditions: [{conditionType: Fixed, operator: In, statusValues: ["True"]}]
      taints: [{key: k, effect: NoSchedule}]
      removeAfter: 5m
      maxTainted: 1
  - apiVersion: taintwise/v1alpha1
    kind: TaintPolicy
    metadata: {name: q}
    spec:
      targetKind: Node
      addOnConditions: [{conditionType: Slow, operator: In, statusValues: ["True"]}]
      taints: [{key: l, effect: NoSchedule}]
      addAfter: 5m
  - apiVersion: v1
    kind: NodeList
    items:
      - metadata: {name: a}
        status: {conditions: [{type: Bad, status: "True", lastTransitionTime: "2025-12-31T23:00:00Z"}]}
      - metadata: {name: slow}
        status: {conditions: [{type: Bad, status: "True", lastTransitionTime: "2025-12-31T23:30:00Z"},
          {type: Slow, status: "True", lastTransitionTime: "2026-01-01T00:00:00Z"}]}
      - metadata: {name: just-fixed}
        status: {conditions: [{type: Bad, status: "True", lastTransitionTime: "2025-12-31T23:30:00Z"},
          {type: Fixed, status: "True", lastTransitionTime: "2026-01-01T00:00:00Z"}]}
steps:
  - expect:
      added: [Node/a]
---
name: the cap holds back neither another policy's taint nor a removal, and a removal needs no place
given:
  - apiVersion: taintwise/v1alpha1
    kind: TaintPolicy
    metadata: {name: first}
    spec:
      targetKind: Node
      addOnConditions: [{conditionType: Slow, operator: In, statusValues: ["True"]}]
      taints: [{key: k, effect: NoSchedule}, {key: l, effect: NoSchedule}]
  - apiVersion: taintwise/v1alpha1
    kind: TaintPolicy
    metadata: {name: second}
    spec:
      targetKind: Node
      addOnConditions: [{conditionType: Bad, operator: In, statusValues: ["True"]}]
      removeOnConditions: [{conditionType: Fixed, operator: In, statusValues: ["True"]}]
      taints: [{key: k, effect: NoSchedule}]
      maxTainted: 1
  - apiVersion: v1
    kind: NodeList
    items:
      - metadata: {name: fixed}
        status: {conditions: [{type: Slow, status: "True"},
          {type: Fixed, status: "True", lastTransitionTime: "2025-12-31T23:00:00Z"}]}
      - metadata: {name: a}
        status: {conditions: [{type: Bad, status: "True", lastTransitionTime: "2025-12-31T23:30:00Z"}]}
      - metadata: {name: queued}
        status: {conditions: [{type: Slow, status: "True"},
          {type: Bad, status: "True", lastTransitionTime: "2026-01-01T00:00:00Z"},
          {type: Fixed, status: "True", lastTransitionTime: "2026-01-01T00:00:00Z"}]}
steps:
  - expect:
      taints: {Node/a: ["k:NoSchedule"], Node/fixed: ["l:NoSchedule"], Node/queued: ["l:NoSchedule"]}
---
name: places are worked out only for a policy that has a target waiting
options: {once: true}
given:
  - apiVersion: taintwise/v1alpha1
    kind: TaintPolicy
    metadata: {name: p}
    spec:
      targetKind: Node
      addOnConditions: [{conditionType: Bad, operator: In, statusValues: ["True"]}]
      taints: [{key: k, effect: NoSchedule}]
      maxTainted: 1
  - apiVersion: taintwise/v1alpha1
    kind: TaintPolicy
    metadata: {name: q}
    spec:
      targetKind: Node
      addOnConditions: [{conditionType: Slow, operator: In, statusValues: ["True"]}]
      taints: [{key: l, effect: NoSchedule}]
      maxTainted: 1
  - apiVersion: v1
    kind: NodeList
    items:
      - {metadata: {name: a}, status: {conditions: [{type: Bad, status: "True"}]}}
steps:
  - expect:
      added: [Node/a]
      facts: {Quota: [{policy: TaintPolicy/p, admitted: [Node/a]}]}
---
name: a node that the policy also clears takes no place, unless another policy clears it or its removal waits
given:
  - apiVersion: taintwise/v1alpha1
    kind: TaintPolicy
    metadata: {name: capped}
    spec:
      targetKind: Node
      addOnConditions: [{conditionType: Bad, operator: In, statusValues: ["True"]}]
      removeOnConditions: [{conditionType: Fixed, operator: In, statusValues: ["True"]}]
      removeAfter: 5m
      taints: [{key: k, effect: NoSchedule}]
      maxTainted: 2
  - apiVersion: taintwise/v1alpha1
    kind: TaintPolicy
    metadata: {name: other}
    spec:
      targetKind: Node
      addOnConditions: [{conditionType: Slow, operator: In, statusValues: ["True"]}]
      removeOnConditions: [{conditionType: Fast, operator: In, statusValues: ["True"]}]
      taints: [{key: l, effect: NoSchedule}]
      maxTainted: 2
  - apiVersion: v1
    kind: NodeList
    items:
      - metadata: {name: a}
        status: {conditions: [{type: Bad, status: "True"},
          {type: Fixed, status: "True", lastTransitionTime: "2025-12-31T23:00:00Z"}]}
      - metadata: {name: b}
        status: {conditions: [{type: Bad, status: "True"},
          {type: Fixed, status: "True", lastTransitionTime: "2026-01-01T00:00:00Z"}]}
      - metadata: {name: c}
        status: {conditions: [{type: Bad, status: "True"}, {type: Fast, status: "True"}]}
      - metadata: {name: d}
        status: {conditions: [{type: Bad, status: "True"}, {type: Fast, status: "True"}]}
steps:
  - expect:
      taints: {Node/a: [], Node/b: ["k:NoSchedule"], Node/c: ["k:NoSchedule"], Node/d: []}
