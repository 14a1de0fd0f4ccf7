package examples

import (
	"fmt"
	"testing"
)

func TestWhichKeysOfASecretAreReadAndFollowed(t *testing.T) {
	const (
		secret = "{apiVersion: v1, kind: Secret, metadata: {name: login, namespace: default}, " +
			"stringData: {password: a, token: b}}"
		password = "{passwordSecretRef: {name: login, namespace: default, key: password}}"
		details  = "connectionDetails: [{apiVersion: v1, kind: Secret, name: login, fieldPath: data.token}]"
		holds    = "forProvider: {manifest: {apiVersion: v1, kind: Secret, metadata: {name: login, namespace: default}}}"
		observes = "managementPolicies: [Observe], "
	)
	for spec, want := range map[string]string{
		"forProvider: " + password:  "[password] [password]",
		"initProvider: " + password: "[password] []",
		details:                     "[token] []",
		observes + details:          "[token] []",
		observes + holds:            "[password token] [password token]",
		holds:                       "",

		details + ", forProvider: " + password: "[password token] [password]",
	} {
		resource := "{apiVersion: null.repro.m.crossplane.io/v1alpha1, kind: Resource, " +
			"metadata: {name: a, namespace: default}, spec: {" + spec + "}}"
		e, err := read(t, configWith("")+secret+"\n---\n"+resource)
		must(t, err)
		got := ""
		for _, input := range e.InputsOf(e.Resources()[0]) {
			got += fmt.Sprint(input.Keys, input.FollowedKeys)
		}
		if got != want {
			t.Errorf("%s: got %q, want %q", spec, got, want)
		}
	}
}
