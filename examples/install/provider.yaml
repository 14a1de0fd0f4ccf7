# Installs the provider with debug logs and a short poll. Put the package that
# `make xpkg.push` printed in place of the one below.
apiVersion: pkg.crossplane.io/v1
kind: Provider
metadata:
  name: provider-repro
spec:
  package: registry.example.org/provider-repro:v0.1.0
  runtimeConfigRef: {name: provider-repro}
