apiVersion: taintwise/v1alpha1
kind: Settings
spec:
  # List each stock controller here once it is switched off: see docs/guards.md.
  disabledControllers: []
