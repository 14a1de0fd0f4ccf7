apiVersion: repro.crossplane.io/v1alpha1
kind: Scenario
metadata:
  name: paused-package
family: With Crossplane itself
symptom: A paused package ignores a change, and its deletion waits
description: >-
  A paused package takes no change, and its paused revision is not deleted. A package has no
  finalizer of its own, so this deletes it in the foreground, where it waits for the revision. It
  installs the empty package that `make xpkg.push` puts beside the provider, or the one that
  --empty-package names.
reports:
- crossplane/crossplane#4820
needs:
  crossplane: true
watches:
- {apiVersion: pkg.crossplane.io/v1, kind: ConfigurationRevision}

provoke:
- wait: objects.get('Configuration', run).is('Healthy') && objects.ofKind('ConfigurationRevision').size() > 0
  for: the package to be Healthy
- say: annotates the package and its revision with crossplane.io/paused
  patch: objects
  with: {metadata: {annotations: {crossplane.io/paused: "true"}}}
- wait: objects.all(o, o.paused())
  absent:
    if: objects.exists(o, o.annotation('crossplane.io/paused') != 'true')
    because: nothing is paused

signature:
- say: changes the package's commonLabels
  patch: objects.get('Configuration', run)
  with: {spec: {commonLabels: {version: "2"}}}
- expect: objects.ofKind('ConfigurationRevision')[0].field('spec.commonLabels.version') == ''
  lasting: 3s
  absent: {because: the change reached the revision}
  found: the package says ${objects.get('Configuration', run).condition('Synced')}, and the change does not reach its revision
- say: deletes the package in the foreground
  delete: objects.get('Configuration', run)
  cascade: foreground
- wait: objects.ofKind('ConfigurationRevision').exists(revision, revision.deleting())
  lasting: 3s
  absent: {if: "objects.ofKind('ConfigurationRevision').size() == 0", because: the paused revision was deleted}
  found: the revision is deleted, but keeps its finalizer

remedy:
- say: removes the annotation from the revision
  patch: objects.ofKind('ConfigurationRevision')
  with: {metadata: {annotations: {crossplane.io/paused: null}}}
- wait: objects.get('Configuration', run).gone() && objects.ofKind('ConfigurationRevision').size() == 0
  found: after the remedy the package and its revision are gone
---
apiVersion: pkg.crossplane.io/v1
kind: Configuration
metadata:
  name: ${Run}
spec:
  package: ${EmptyPackage}
