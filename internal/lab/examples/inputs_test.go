package examples

import (
	"testing"
)

func TestWhichSecretsAResourceReads(t *testing.T) {
	const (
		secret = "{apiVersion: v1, kind: Secret, metadata: {name: login, namespace: default}, stringData: {password: a}}"
		names  = "{name: login, namespace: default, key: password}"
		holds  = "forProvider: {manifest: {apiVersion: v1, kind: Secret, metadata: {name: login, namespace: default}}}"
	)
	for spec, want := range map[string]struct{ isRead, isFollowed bool }{
		"forProvider: {passwordSecretRef: " + names + "}":  {true, true},
		"initProvider: {passwordSecretRef: " + names + "}": {true, false},
		"connectionDetails: [" + names + "]":               {true, false},
		"managementPolicies: [Observe], " + holds:          {true, true},
		holds: {false, false},
	} {
		resource := "{apiVersion: null.repro.m.crossplane.io/v1alpha1, kind: Resource, " +
			"metadata: {name: a, namespace: default}, spec: {" + spec + "}}"
		e, err := read(t, configWith("")+secret+"\n---\n"+resource)
		must(t, err)
		inputs := e.InputsOf(e.Resources()[0])
		isRead := len(inputs) == 1
		if isRead != want.isRead || isRead && inputs[0].IsFollowed != want.isFollowed {
			t.Errorf("%s: got %+v", spec, inputs)
		}
	}
}
