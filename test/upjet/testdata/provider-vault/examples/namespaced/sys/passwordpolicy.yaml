apiVersion: sys.vault.m.crossplane.io/v1alpha1
kind: PasswordPolicy
metadata:
  name: passwords
  namespace: crossplane-system
  annotations:
    meta.upbound.io/example-id: sys/v1alpha1/passwordpolicy
  labels:
    testing.upbound.io/example-name: passwords
spec:
  forProvider:
    name: digits
    policy: |
      length = 20
      rule "charset" { charset = "0123456789" }
