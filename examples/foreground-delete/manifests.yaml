# Foreground deletion takes the usage first. That frees the config, which goes while the resource
# still needs it. The hung delete ends when its config goes, so only the finalizer stays. The
# usage finalizer prevents this.
#
# Play it with `repro run foreground-delete`, or with these commands.
#
# Provoke it:
#   kubectl apply -f examples/foreground-delete/manifests.yaml
#   kubectl -n foreground-delete wait resource.null.repro.m.crossplane.io/subject --for=condition=Ready --timeout=150s
#   kubectl wait clusterproviderconfig.repro.m.crossplane.io/foreground-delete '--for=jsonpath={.status.users}=1' --timeout=150s
#   kubectl delete clusterproviderconfig.repro.m.crossplane.io/foreground-delete --wait=false
#   kubectl -n foreground-delete delete resource.null.repro.m.crossplane.io/subject --cascade=foreground --wait=false
#   until kubectl wait clusterproviderconfig.repro.m.crossplane.io/foreground-delete --for=delete --timeout=3s; do kubectl -n foreground-delete delete providerconfigusages.repro.m.crossplane.io --all --wait=false; done
#
# See it:
#   kubectl -n foreground-delete wait resource.null.repro.m.crossplane.io/subject --for=condition=Synced=False --timeout=150s
#   kubectl -n foreground-delete get --ignore-not-found -o yaml resource.null.repro.m.crossplane.io/subject
#
# Cure it:
#   echo '{"apiVersion":"repro.m.crossplane.io/v1beta1","kind":"ClusterProviderConfig","metadata":{"name":"foreground-delete"}}' | kubectl create -f -
#   kubectl -n foreground-delete wait resource.null.repro.m.crossplane.io/subject --for=delete --timeout=150s
apiVersion: v1
kind: Namespace
metadata:
  name: foreground-delete
---
apiVersion: repro.m.crossplane.io/v1beta1
kind: ClusterProviderConfig
metadata:
  name: foreground-delete
spec:
  track: Unfixed
  faults:
    delete: {outcome: Hang}
---
apiVersion: null.repro.m.crossplane.io/v1alpha1
kind: Resource
metadata:
  name: subject
  namespace: foreground-delete
spec:
  forProvider:
    tags: {version: "1"}
  providerConfigRef: {kind: ClusterProviderConfig, name: "foreground-delete"}
