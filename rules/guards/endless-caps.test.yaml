name: only a cap that has places and no period is warned of
rules: |
  rule "cap"
  when
      $eviction : Eviction()
  then
      insertLogical(Cap.of($eviction, "endless", 1));
      insertLogical(Cap.of($eviction, "closed", 0));
      insertLogical(Cap.of($eviction, "timed", 1).every(Duration.ofMinutes(1)));
  end
given:
  - {apiVersion: v1, kind: Node, metadata: {name: a}}
  - {apiVersion: v1, kind: Pod, metadata: {name: web}, spec: {nodeName: a}}
steps:
  - taint: {Node/a: "k:NoExecute"}
    expect: {warnings: ['the cap "endless" has no period']}
