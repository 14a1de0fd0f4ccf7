# The Terraform provider keeps an ETag in private state, and the cloud wants it with each update.
# Upjet passes no private state on, so each update fails.
#
# Play it with `repro run framework-private-state`, or with these commands.
#
# Provoke it:
#   kubectl apply -f examples/framework-private-state/manifests.yaml
#   kubectl -n framework-private-state wait pet.random.repro.m.crossplane.io/subject --for=condition=Ready --timeout=150s
#   kubectl -n framework-private-state patch pet.random.repro.m.crossplane.io/subject --type=merge -p '{"spec":{"forProvider":{"tags":{"version":"2"}}}}'
#
# See it:
#   kubectl -n framework-private-state wait pet.random.repro.m.crossplane.io/subject --for=condition=Synced=False --timeout=150s
#   kubectl -n framework-private-state get --ignore-not-found -o yaml pet.random.repro.m.crossplane.io/subject
#
# Cure it:
#   kubectl -n framework-private-state patch pet.random.repro.m.crossplane.io/subject --type=merge -p '{"spec":{"forProvider":{"conditionalUpdates":false}}}'
#   kubectl -n framework-private-state wait pet.random.repro.m.crossplane.io/subject '--for=jsonpath={.status.atProvider.tags.version}=2' --timeout=150s
#   kubectl -n framework-private-state wait pet.random.repro.m.crossplane.io/subject --for=condition=Ready --timeout=150s
apiVersion: v1
kind: Namespace
metadata:
  name: framework-private-state
---
apiVersion: repro.m.crossplane.io/v1beta1
kind: ClusterProviderConfig
metadata:
  name: framework-private-state
spec: {}
---
apiVersion: random.repro.m.crossplane.io/v1alpha1
kind: Pet
metadata:
  name: subject
  namespace: framework-private-state
spec:
  forProvider:
    length: 4
    conditionalUpdates: true
    tags: {version: "1"}
  providerConfigRef: {kind: ClusterProviderConfig, name: "framework-private-state"}
