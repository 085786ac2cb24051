name: a firing alert is True from its start, until it has been silent for too long
given:
  - {apiVersion: v1, kind: Node, metadata: {name: a}}
  - {apiVersion: v1, kind: Node, metadata: {name: b}}
  - {apiVersion: taintwise/v1alpha1, kind: TargetAlert, metadata: {name: one}, spec: {target: Node/a, type: Disk, firing: true, since: "2025-12-31T20:00:00Z", expires: "2026-01-01T01:00:00Z"}}
  - {apiVersion: taintwise/v1alpha1, kind: TargetAlert, metadata: {name: two}, spec: {target: Node/a, type: Disk, firing: true, since: "2025-12-31T21:00:00Z", expires: "2026-01-01T01:00:00Z"}}
  - {apiVersion: taintwise/v1alpha1, kind: TargetAlert, metadata: {name: over}, spec: {target: Node/a, type: Disk, firing: false, since: "2025-12-31T22:00:00Z", expires: "2026-01-01T01:00:00Z"}}
  - {apiVersion: taintwise/v1alpha1, kind: TargetAlert, metadata: {name: net}, spec: {target: Node/a, type: Net, firing: false, since: "2025-12-31T18:00:00Z", expires: "2026-01-01T01:00:00Z"}}
  - {apiVersion: taintwise/v1alpha1, kind: TargetAlert, metadata: {name: net2}, spec: {target: Node/a, type: Net, firing: false, since: "2025-12-31T19:00:00Z", expires: "2026-01-01T01:00:00Z"}}
  - {apiVersion: taintwise/v1alpha1, kind: TargetAlert, metadata: {name: other}, spec: {target: Node/b, type: Disk, firing: false, since: "2025-12-31T17:00:00Z", expires: "2026-01-01T01:00:00Z"}}
  - {apiVersion: taintwise/v1alpha1, kind: TargetAlert, metadata: {name: lost}, spec: {target: Node/gone, type: Disk, firing: true, since: "2025-12-31T10:00:00Z", expires: "2027-01-01T00:00:00Z"}}
steps:
  - at: 59m59s
    expect:
      warnings: []
      facts:
        Condition:
          - {target: Node/a, type: Disk, status: "True", since: "2025-12-31T20:00:00Z"}
          - {target: Node/a, type: Net, status: "False", since: "2025-12-31T19:00:00Z"}
          - {target: Node/b, type: Disk, status: "False"}
  - at: 1h
    expect:
      warnings: [TargetAlert/one, TargetAlert/two]
      facts:
        Condition: [{target: Node/a, type: Disk, status: Unknown}, {type: Net}, {target: Node/b}]
---
name: a condition that the target reports itself goes before an alert
given:
  - {apiVersion: v1, kind: Node, metadata: {name: a}, status: {conditions: [{type: Disk, status: "False"}]}}
  - {apiVersion: v1, kind: Node, metadata: {name: b}}
  - {apiVersion: taintwise/v1alpha1, kind: TargetAlert, metadata: {name: one}, spec: {target: Node/a, type: Disk, firing: true, since: "2025-12-31T20:00:00Z", expires: "2026-01-01T01:00:00Z"}}
  - {apiVersion: taintwise/v1alpha1, kind: TargetAlert, metadata: {name: two}, spec: {target: Node/a, type: Net, firing: true, since: "2025-12-31T21:00:00Z", expires: "2026-01-01T01:00:00Z"}}
  - {apiVersion: taintwise/v1alpha1, kind: TargetAlert, metadata: {name: three}, spec: {target: Node/b, type: Disk, firing: true, since: "2025-12-31T22:00:00Z", expires: "2026-01-01T01:00:00Z"}}
steps:
  - expect:
      facts:
        Condition: [{target: Node/a, type: Disk, status: "False"}, {type: Net}, {target: Node/b, status: "True"}]
