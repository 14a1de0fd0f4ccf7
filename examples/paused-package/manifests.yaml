# A paused package takes no change, and its paused revision is not deleted. This needs
# Crossplane, and the package with no CRDs that `make xpkg.push` puts beside the
# provider.
# Play it with `repro run paused-package`, or by hand:
#
# Provoke, with EMPTY_PACKAGE set to that package:
#   kubectl patch --local -f examples/paused-package/manifests.yaml --type=merge -o yaml -p "{\"spec\":{\"package\":\"$EMPTY_PACKAGE\"}}" | kubectl apply -f -
#   kubectl wait configuration/paused-package --for=condition=Healthy --timeout=90s
#   revision=configurationrevision/$(kubectl get configuration paused-package -o jsonpath={.status.currentRevision})
#   kubectl annotate configuration/paused-package "$revision" crossplane.io/paused=true
#   kubectl wait "$revision" --for=condition=Synced=False
#   kubectl delete configuration paused-package --cascade=foreground --wait=false
#
# See it:
#   kubectl describe "$revision"
#
# Remedy:
#   kubectl annotate "$revision" crossplane.io/paused-
#   kubectl wait configuration/paused-package --for=delete --timeout=90s
apiVersion: pkg.crossplane.io/v1
kind: Configuration
metadata:
  name: paused-package
spec:
  package: registry.example.org/provider-repro-empty:v0.1.0
