# Foreground deletion takes the usage first. That frees the config, which goes while the
# resource still needs it.
# Play it with `repro run foreground-delete`, or by hand:
#
# Provoke:
#   kubectl apply -f examples/foreground-delete/manifests.yaml
#   kubectl -n foreground-delete wait resource.null.repro.m/subject --for=condition=Ready
#   kubectl wait clusterproviderconfig/foreground-delete --for=jsonpath={.status.users}=1
#   kubectl delete clusterproviderconfig foreground-delete --wait=false
#   kubectl -n foreground-delete delete resource.null.repro.m/subject --cascade=foreground --wait=false
#
# If Connect made the usage again in time, delete that one too:
#   until kubectl wait clusterproviderconfig/foreground-delete --for=delete --timeout=3s; do kubectl -n foreground-delete delete providerconfigusages.repro.m --all --wait=false; done
#
# See it:
#   kubectl -n foreground-delete wait resource.null.repro.m/subject --for=condition=Synced=False
#   kubectl -n foreground-delete describe resource.null.repro.m/subject
#
# Remedy:
#   echo '{"apiVersion":"repro.m.crossplane.io/v1beta1","kind":"ClusterProviderConfig","metadata":{"name":"foreground-delete"}}' | kubectl create -f -
#   kubectl -n foreground-delete wait resource.null.repro.m/subject --for=delete --timeout=90s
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
  providerConfigRef: {kind: ClusterProviderConfig, name: foreground-delete}
