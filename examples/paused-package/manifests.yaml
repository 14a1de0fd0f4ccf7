# A paused package takes no change, and its paused revision is not deleted. A package has no
# finalizer of its own, so this deletes it in the foreground, where it waits for the revision. It
# installs the empty package that `make xpkg.push` puts beside the provider, or the one that
# --empty-package names.
#
# Play it with `repro run paused-package`, or with these commands.
# They need Crossplane core.
# First set EMPTY_PACKAGE to that package.
#
# Provoke it:
#   sed "s|registry.example.org/provider-repro-empty:v0.1.0|$EMPTY_PACKAGE|" examples/paused-package/manifests.yaml | kubectl apply -f -
#   kubectl wait configuration.pkg.crossplane.io/paused-package --for=condition=Healthy --timeout=150s
#   revision=configurationrevision.pkg.crossplane.io/$(kubectl get configuration.pkg.crossplane.io/paused-package -o jsonpath={.status.currentRevision})
#   kubectl annotate configuration.pkg.crossplane.io/paused-package "$revision" crossplane.io/paused=true
#   kubectl wait "$revision" --for=condition=Synced=False --timeout=150s
#
# See it:
#   kubectl patch configuration.pkg.crossplane.io/paused-package --type=merge -p '{"spec":{"commonLabels":{"version":"2"}}}'
#   kubectl delete configuration.pkg.crossplane.io/paused-package --cascade=foreground --wait=false
#   kubectl describe "$revision"
#
# Cure it:
#   kubectl annotate "$revision" crossplane.io/paused-
#   kubectl wait configuration.pkg.crossplane.io/paused-package --for=delete --timeout=150s
apiVersion: pkg.crossplane.io/v1
kind: Configuration
metadata:
  name: paused-package
spec:
  package: registry.example.org/provider-repro-empty:v0.1.0
