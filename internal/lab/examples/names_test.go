package examples

import (
	"slices"
	"testing"
)

func TestADocumentThatIsNamedAfterItsKindIsNoName(t *testing.T) {
	for _, document := range []string{`path "secret/*" { capabilities = ["read"] }`, "length = 20\n", `{"Statement":[]}`} {
		got := nameFields("Policy", map[string]any{"name": "reader", "policy": document}, nil)
		if !slices.Equal(got, []string{"name"}) {
			t.Errorf("beside %q the names are %v", document, got)
		}
	}
}
