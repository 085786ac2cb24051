# As ../watch, and carries out taint policies with their evictions, descheduling and Karmada's evictions.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: taintwise
resources:
  - ../watch
  - rbac.yaml
patches:
  - target: {kind: StatefulSet, name: taintwise}
    patch: |-
      - op: add
        path: /spec/template/spec/containers/0/args/-
        value: --enforce=taints,policy-evictions,deschedule,karmada-evictions
