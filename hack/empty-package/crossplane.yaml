apiVersion: meta.pkg.crossplane.io/v1
kind: Configuration
metadata:
  name: provider-repro-empty
  annotations:
    meta.crossplane.io/license: Apache-2.0
    meta.crossplane.io/description: Holds nothing. The scenario paused-package installs and removes it.
