# crossplane-contrib/provider-aws#1324 (closed as stale)
# Versions: v0.27.0 as reported, and still v0.58.0.
# Change the tag: sns list-tags-for-resource has the old value, and the Topic says Synced.
# Right: a finding that this edit does not arrive.
# Flags: --only edits
# Found as: edit-ignored.*spec.forProvider.tags
apiVersion: sns.aws.crossplane.io/v1beta1
kind: Topic
metadata:
  name: tagged
spec:
  providerConfigRef: {name: example}
  forProvider: {region: us-east-1, name: tagged, tags: [{key: team, value: red}]}
