openapi: 3.1.0
info:
  title: taintwise
  version: v1
  description: Taint, placement and eviction decisions for Kubernetes and Karmada fleets. An unknown query parameter gets 400.
security: [{}, {token: []}]
paths:
  /v1/evaluate:
    post:
      summary: Evaluate the body alone; nothing is kept
      operationId: evaluate
      parameters:
        - {name: now, in: query, description: The present by default., schema: {type: string, format: date-time}}
        - {name: partial, in: query, description: Leave out the brakes that count targets., schema: {type: boolean}}
      requestBody: {$ref: "#/components/requestBodies/Manifests"}
      responses:
        "200": {$ref: "#/components/responses/Result"}
        default: {$ref: "#/components/responses/Error"}
  /v1/facts:
    post:
      summary: Add or update objects
      operationId: addFacts
      requestBody: {$ref: "#/components/requestBodies/Manifests"}
      responses:
        "200": {$ref: "#/components/responses/Receipt"}
        default: {$ref: "#/components/responses/Error"}
    put:
      summary: Replace all objects, or those of some kinds or a namespace
      operationId: replaceFacts
      parameters:
        - {name: kind, in: query, schema: {type: array, items: {type: string}}}
        - $ref: "#/components/parameters/namespace"
        - {name: force, in: query, description: Allow removing more than half of what is covered., schema: {type: boolean}}
      requestBody: {$ref: "#/components/requestBodies/Manifests"}
      responses:
        "200": {$ref: "#/components/responses/Receipt"}
        default: {$ref: "#/components/responses/Error"}
    get:
      summary: List the objects held
      operationId: listFacts
      parameters:
        - {name: kind, in: query, schema: {type: string}}
        - $ref: "#/components/parameters/namespace"
        - {name: after, in: query, description: The last page's metadata.continue., schema: {type: string}}
        - $ref: "#/components/parameters/limit"
      responses:
        "200":
          description: A List of manifests.
          content:
            application/json:
              schema:
                type: object
                properties:
                  apiVersion: {type: string}
                  kind: {type: string}
                  items: {type: array, items: {type: object}}
                  metadata: {type: object, properties: {continue: {type: string}}}
        default: {$ref: "#/components/responses/Error"}
  /v1/facts/{reference}:
    parameters: [{$ref: "#/components/parameters/reference"}]
    get:
      summary: Read one object
      operationId: readFact
      responses:
        "200": {description: Its manifest., content: {application/json: {schema: {type: object}}}}
        default: {$ref: "#/components/responses/Error"}
    delete:
      summary: Remove one object
      operationId: deleteFact
      responses:
        "200": {$ref: "#/components/responses/Receipt"}
        default: {$ref: "#/components/responses/Error"}
  /v1/remembered-taints/{reference}:
    parameters: [{$ref: "#/components/parameters/reference"}]
    delete:
      summary: Forget a taint that a rule added or removed
      operationId: forgetTaint
      parameters:
        - {name: taint, in: query, required: true, description: "key:Effect", schema: {type: string}}
      responses:
        "204": {description: Forgotten.}
        default: {$ref: "#/components/responses/Error"}
  /v1/decisions:
    get:
      summary: The result for the facts held now
      description: With any parameter, only `decisions` is filled, and `total` is added. The Last-Event-ID header says where to follow the events from.
      operationId: decisions
      parameters:
        - $ref: "#/components/parameters/actions"
        - $ref: "#/components/parameters/due"
        - $ref: "#/components/parameters/target"
        - $ref: "#/components/parameters/namespace"
        - $ref: "#/components/parameters/name"
        - $ref: "#/components/parameters/taint"
        - $ref: "#/components/parameters/rule"
        - {name: order, in: query, schema: {type: string, enum: [target, at]}}
        - $ref: "#/components/parameters/offset"
        - $ref: "#/components/parameters/limit"
      responses:
        "200": {$ref: "#/components/responses/Result"}
        default: {$ref: "#/components/responses/Error"}
  /v1/summary:
    get:
      summary: Counts of facts and decisions, and the coming evictions in time
      operationId: summary
      parameters:
        - $ref: "#/components/parameters/actions"
        - $ref: "#/components/parameters/due"
        - $ref: "#/components/parameters/target"
        - $ref: "#/components/parameters/namespace"
        - $ref: "#/components/parameters/name"
        - $ref: "#/components/parameters/taint"
        - $ref: "#/components/parameters/rule"
      responses:
        "200":
          description: The timeline has 120 steps at most.
          content:
            application/json:
              schema:
                type: object
                properties:
                  now: {type: string, format: date-time}
                  revision: {type: string}
                  facts: {type: object, additionalProperties: {type: integer}}
                  counts: {$ref: "#/components/schemas/Counts"}
                  timeline: {type: array, items: {type: object, properties: {at: {type: string, format: date-time}, evictions: {type: integer}}}}
        default: {$ref: "#/components/responses/Error"}
  /v1/targets:
    get:
      summary: The targets by zone, worst first
      operationId: targets
      parameters:
        - $ref: "#/components/parameters/actions"
        - $ref: "#/components/parameters/due"
        - $ref: "#/components/parameters/target"
        - $ref: "#/components/parameters/namespace"
        - $ref: "#/components/parameters/name"
        - $ref: "#/components/parameters/taint"
        - $ref: "#/components/parameters/rule"
        - {name: kind, in: query, schema: {type: string, enum: [Node, Cluster]}}
        - {name: zone, in: query, description: "`-` for the targets with none.", schema: {type: string}}
        - $ref: "#/components/parameters/offset"
        - $ref: "#/components/parameters/limit"
      responses:
        "200":
          description: Offset and limit apply within each zone.
          content:
            application/json:
              schema:
                type: object
                properties:
                  now: {type: string, format: date-time}
                  revision: {type: string}
                  zones: {type: array, items: {$ref: "#/components/schemas/Zone"}}
        default: {$ref: "#/components/responses/Error"}
  /v1/search:
    get:
      summary: The targets and workloads whose names contain some text
      operationId: search
      parameters:
        - $ref: "#/components/parameters/name"
        - $ref: "#/components/parameters/offset"
        - $ref: "#/components/parameters/limit"
      responses:
        "200":
          description: The first 100 by default.
          content:
            application/json:
              schema: {type: object, properties: {references: {$ref: "#/components/schemas/References"}, total: {type: integer}}}
        default: {$ref: "#/components/responses/Error"}
  /v1/events:
    get:
      summary: The event log, as a page or as a stream
      operationId: events
      parameters:
        - {name: after, in: query, description: A sequence number. One outside the log gets 410., schema: {type: integer}}
        - {name: Last-Event-ID, in: header, description: In place of `after`., schema: {type: integer}}
        - {name: limit, in: query, schema: {type: integer, default: 1000, maximum: 10000}}
        - {name: follow, in: query, description: Answer with a stream., schema: {type: boolean}}
        - {name: type, in: query, schema: {type: array, items: {$ref: "#/components/schemas/EventType"}}}
        - {name: action, in: query, schema: {$ref: "#/components/schemas/Action"}}
        - {name: workload, in: query, schema: {type: string}}
        - $ref: "#/components/parameters/target"
        - $ref: "#/components/parameters/namespace"
        - $ref: "#/components/parameters/rule"
      responses:
        "200":
          description: Events, oldest first.
          content:
            application/json:
              schema:
                type: object
                properties:
                  events: {type: array, items: {$ref: "#/components/schemas/Event"}}
                  next: {type: integer}
                  latest: {type: integer}
            text/event-stream: {schema: {type: string, description: Each message's data is an Event.}}
        default: {$ref: "#/components/responses/Error"}
  /v1/why/{reference}:
    parameters: [{$ref: "#/components/parameters/reference"}]
    get:
      summary: Explain a workload or a target
      operationId: why
      parameters:
        - {name: format, in: query, schema: {type: string, enum: [json, text]}}
      responses:
        "200":
          description: Each outcome with the steps that led to it.
          content:
            application/json: {schema: {$ref: "#/components/schemas/Explanation"}}
            text/plain: {schema: {type: string}}
        default: {$ref: "#/components/responses/Error"}
  /v1/plan:
    post:
      summary: What a change would do; nothing is applied
      description: TARGETS is Node/NAME, Cluster/NAME, Node[SELECTOR] or Cluster[SELECTOR]. The body may have changed objects.
      operationId: plan
      parameters:
        - {name: taint, in: query, description: "TARGETS=KEY[=VALUE]:EFFECT", schema: {type: array, items: {type: string}}}
        - {name: untaint, in: query, description: "TARGETS=KEY[:EFFECT]", schema: {type: array, items: {type: string}}}
        - {name: condition, in: query, description: TARGETS=TYPE=STATUS, schema: {type: array, items: {type: string}}}
        - {name: format, in: query, schema: {type: string, enum: [json, text, markdown]}}
        - {name: limit, in: query, description: The most entries of each list., schema: {type: integer}}
      requestBody: {$ref: "#/components/requestBodies/Manifests"}
      responses:
        "200":
          description: The difference from today.
          headers:
            Taintwise-Evictions-Added: {schema: {type: integer}}
          content:
            application/json: {schema: {$ref: "#/components/schemas/Plan"}}
            text/plain: {schema: {type: string}}
        default: {$ref: "#/components/responses/Error"}
  /v1/rules:
    get:
      summary: The rules and policies in force
      operationId: rules
      responses:
        "200": {$ref: "#/components/responses/Rules"}
        default: {$ref: "#/components/responses/Error"}
  /v1/rules/source:
    get:
      summary: One rule file of the active revision
      operationId: ruleSource
      parameters:
        - {name: file, in: query, required: true, schema: {type: string}}
      responses:
        "200": {description: Its text., content: {text/plain: {schema: {type: string}}}}
        default: {$ref: "#/components/responses/Error"}
  /v1/rules/usage:
    get:
      summary: How many decisions rest on each rule
      operationId: ruleUsage
      responses:
        "200":
          description: By the rule's name.
          content:
            application/json:
              schema: {type: object, properties: {revision: {type: string}, decisions: {type: object, additionalProperties: {type: integer}}}}
        default: {$ref: "#/components/responses/Error"}
  /v1/rules/reload:
    post:
      summary: Reload the rules and policies from disk; 422 if they are rejected
      operationId: reload
      parameters:
        - {name: force, in: query, description: Pass --max-new-evictions., schema: {type: boolean}}
      responses:
        "200": {$ref: "#/components/responses/Rules"}
        default: {$ref: "#/components/responses/Error"}
  /v1/status:
    get:
      summary: The state of the service, even while it cannot decide
      operationId: status
      responses:
        "200":
          description: "`failure` is there while a rule fails on the facts held, and `live` only with an API server."
          content:
            application/json:
              schema:
                type: object
                properties:
                  now: {type: string, format: date-time}
                  version: {type: string}
                  revision: {type: string}
                  errors: {$ref: "#/components/schemas/Problems"}
                  failure: {$ref: "#/components/schemas/Problems"}
                  live:
                    type: object
                    properties:
                      apiServer: {type: string}
                      enforce: {type: array, items: {type: string}}
                      leading: {type: boolean}
                      doubt: {type: string, description: Why the facts cannot be trusted.}
                      leaseError: {type: string}
        default: {$ref: "#/components/responses/Error"}
components:
  securitySchemes:
    token: {type: http, scheme: bearer, description: Needed when the server has --tokens.}
  parameters:
    reference: {name: reference, in: path, required: true, description: Kind/name or Kind/namespace/name., schema: {type: string}}
    actions: {name: action, in: query, schema: {type: array, items: {$ref: "#/components/schemas/Action"}}}
    due: {name: due, in: query, description: "Only evictions that are, or are not, due.", schema: {type: boolean}}
    target: {name: target, in: query, description: A reference., schema: {type: string}}
    namespace: {name: namespace, in: query, schema: {type: string}}
    name: {name: name, in: query, description: Part of a workload's or target's name., schema: {type: string}}
    taint: {name: taint, in: query, description: "Part of key=value:Effect.", schema: {type: string}}
    rule: {name: rule, in: query, schema: {type: string}}
    offset: {name: offset, in: query, schema: {type: integer}}
    limit: {name: limit, in: query, schema: {type: integer}}
  requestBodies:
    Manifests:
      description: Manifests as YAML or JSON, whatever the Content-Type.
      content:
        application/yaml: {schema: {type: string}}
        application/json: {schema: {type: object}}
  responses:
    Error:
      description: Nothing was decided or changed.
      content:
        application/problem+json:
          schema:
            type: object
            properties:
              type: {type: string}
              title: {type: string}
              status: {type: integer}
              detail: {type: string}
              errors: {$ref: "#/components/schemas/Problems"}
    Result:
      description: Taints, decisions and placements.
      content:
        application/json:
          schema:
            type: object
            required: [now, revision, targets, decisions, placements, warnings]
            properties:
              now: {type: string, format: date-time}
              revision: {type: string}
              targets: {type: array, items: {$ref: "#/components/schemas/Target"}}
              decisions: {$ref: "#/components/schemas/Decisions"}
              placements:
                type: array
                items:
                  type: object
                  properties:
                    workloads: {$ref: "#/components/schemas/References"}
                    blocked: {type: array, items: {$ref: "#/components/schemas/Blocked"}}
              warnings: {$ref: "#/components/schemas/Warnings"}
              total: {type: integer}
    Receipt:
      description: The change is on disk.
      content:
        application/json:
          schema:
            type: object
            properties:
              added: {type: integer}
              updated: {type: integer}
              removed: {type: integer}
              stale: {$ref: "#/components/schemas/References"}
              warnings: {$ref: "#/components/schemas/Warnings"}
    Rules:
      description: "`errors` are those of the last reload, if it was rejected."
      content:
        application/json:
          schema:
            type: object
            properties:
              revision: {type: string}
              rules:
                type: array
                items:
                  type: object
                  properties:
                    name: {type: string}
                    summary: {type: string}
                    file: {type: string}
                    line: {type: integer}
                    builtIn: {type: boolean}
                    enabled: {type: boolean}
              policies: {$ref: "#/components/schemas/References"}
              errors: {$ref: "#/components/schemas/Problems"}
  schemas:
    Action: {type: string, enum: [AddTaint, RemoveTaint, Evict, Keep, Hold]}
    Effect: {type: string, enum: [NoSchedule, PreferNoSchedule, NoExecute]}
    EventType: {type: string, enum: [made, changed, due, withdrawn, reloaded, reload-rejected, acted, action-failed]}
    References: {type: array, items: {type: string}}
    Taint:
      type: object
      required: [key, effect]
      properties:
        key: {type: string}
        value: {type: string}
        effect: {$ref: "#/components/schemas/Effect"}
        timeAdded: {type: string, format: date-time}
    Target:
      type: object
      properties:
        target: {type: string}
        message: {type: string, description: For clusters.}
        taints: {type: array, items: {$ref: "#/components/schemas/Taint"}}
        worst: {$ref: "#/components/schemas/Effect"}
        counts: {$ref: "#/components/schemas/Counts"}
    TargetTaints:
      type: array
      items:
        type: object
        properties:
          target: {type: string}
          taint: {$ref: "#/components/schemas/Taint"}
          timeAdded: {type: string, format: date-time}
          steps: {$ref: "#/components/schemas/Steps"}
    Decisions: {type: array, items: {$ref: "#/components/schemas/Decision"}}
    Decision:
      type: object
      required: [id, action, target, taint, by, rule, reason]
      properties:
        id: {type: string}
        action: {$ref: "#/components/schemas/Action"}
        held: {$ref: "#/components/schemas/Action"}
        workload: {type: string}
        target: {type: string}
        uid: {type: string}
        taint: {$ref: "#/components/schemas/Taint"}
        at: {type: string, format: date-time, description: An eviction's deadline.}
        due: {type: boolean}
        until: {type: string, format: date-time}
        advisory: {type: boolean, description: A stock controller would overrule it.}
        by: {type: string, description: "karmada, kubernetes, descheduler or taintwise."}
        purgeMode: {type: string}
        policy: {type: string}
        rule: {type: string}
        reason: {type: string}
        was: {type: string, format: date-time, description: "In a plan, the deadline today."}
        steps: {$ref: "#/components/schemas/Steps"}
    Blocked:
      type: object
      properties:
        taint: {$ref: "#/components/schemas/Taint"}
        targets: {$ref: "#/components/schemas/References"}
        rule: {type: string}
        reason: {type: string}
        steps: {$ref: "#/components/schemas/Steps"}
    Steps:
      description: Only in an explanation.
      type: array
      items:
        type: object
        properties:
          message: {type: string}
          given: {type: array, items: {type: string}}
          rule: {type: string}
          file: {type: string}
          line: {type: integer}
    Warnings:
      type: array
      items: {type: object, properties: {object: {type: string}, field: {type: string}, message: {type: string}}}
    Problems:
      type: array
      items:
        type: object
        required: [message]
        properties:
          source: {type: string}
          line: {type: integer}
          column: {type: integer}
          object: {type: string}
          field: {type: string}
          message: {type: string}
          excerpt: {type: string}
    Counts:
      type: object
      properties: {due: {type: integer}, coming: {type: integer}, held: {type: integer}, kept: {type: integer}}
    Zone:
      type: object
      properties:
        kind: {type: string}
        zone: {type: string}
        selectors: {type: array, items: {type: string}, description: The TARGETS that name this zone in a plan.}
        total: {type: integer}
        tainted: {type: integer}
        counts: {$ref: "#/components/schemas/Counts"}
        targets: {type: array, items: {$ref: "#/components/schemas/Target"}}
    Event:
      type: object
      required: [seq, time, revision, type]
      properties:
        seq: {type: integer}
        time: {type: string, format: date-time}
        revision: {type: string}
        type: {$ref: "#/components/schemas/EventType"}
        decision: {$ref: "#/components/schemas/Decision"}
        detail: {type: object}
    Explanation:
      type: object
      properties:
        now: {type: string, format: date-time}
        revision: {type: string}
        subject: {type: string}
        labels: {type: object, additionalProperties: {type: string}}
        annotations: {type: object, additionalProperties: {type: string}}
        decisions: {$ref: "#/components/schemas/Decisions"}
        otherDecisions: {type: integer, description: How many more there are about a target's workloads.}
        taints: {$ref: "#/components/schemas/TargetTaints"}
        blocked: {type: array, items: {$ref: "#/components/schemas/Blocked"}}
        findings: {$ref: "#/components/schemas/Steps"}
        warnings: {$ref: "#/components/schemas/Warnings"}
    Totals:
      type: object
      properties: {taints: {type: integer}, evictions: {type: integer}, held: {type: integer}, kept: {type: integer}}
    Plan:
      type: object
      properties:
        now: {type: string, format: date-time}
        revision: {type: string}
        newRevision: {type: string}
        today: {$ref: "#/components/schemas/Totals"}
        planned: {$ref: "#/components/schemas/Totals"}
        summary: {type: object, description: The full count for each list below., additionalProperties: {type: integer}}
        taintsAdded: {$ref: "#/components/schemas/TargetTaints"}
        taintsRemoved: {$ref: "#/components/schemas/TargetTaints"}
        evictionsAdded: {$ref: "#/components/schemas/Decisions"}
        evictionsMoved: {$ref: "#/components/schemas/Decisions"}
        evictionsWithdrawn: {$ref: "#/components/schemas/Decisions"}
        heldOrKept: {$ref: "#/components/schemas/Decisions"}
        placementsLost:
          type: array
          items: {type: object, properties: {workloads: {$ref: "#/components/schemas/References"}, targets: {$ref: "#/components/schemas/References"}}}
        stranded: {$ref: "#/components/schemas/References"}
        applicationsLost: {type: array, items: {type: object, properties: {application: {type: string}, replicas: {type: integer}}}}
        budgetsBypassed:
          type: array
          items: {type: object, properties: {budget: {type: string}, disruptionsAllowed: {type: integer}, evicted: {type: integer}}}
        notes: {type: array, items: {type: string}}
        warnings: {$ref: "#/components/schemas/Warnings"}
