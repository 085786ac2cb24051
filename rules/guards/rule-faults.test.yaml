name: what a rule failed on stays as it is, and the rest is decided
rules: |
  rule "stand-in-for-a-failure"
  when
      Labelled(name == "odd", $ref : ref)
  then
      insertLogical(new RuleFault($ref, "mine", "it threw"));
  end
given:
  - {apiVersion: v1, kind: Node, metadata: {name: odd}, spec: {unschedulable: true}}
  - {apiVersion: v1, kind: Node, metadata: {name: sound}, spec: {unschedulable: true}}
  - {apiVersion: v1, kind: Pod, metadata: {name: on-odd}, spec: {nodeName: odd}}
  - {apiVersion: v1, kind: Pod, metadata: {name: odd}, spec: {nodeName: sound}}
  - {apiVersion: v1, kind: Pod, metadata: {name: sound}, spec: {nodeName: sound}}
steps:
  - taint: {Node/odd: "k:NoExecute", Node/sound: "k:NoExecute"}
    expect:
      evicted: [Pod/default/sound]
      held: [Pod/default/odd, Pod/default/on-odd, Node/odd]
      added: [Node/sound]
