// Package e2e tests our provider and the catalogue of scenarios on real control planes, most of them on one.
package e2e

import (
	"os"
	"testing"

	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/test/rig"
)

func TestMain(m *testing.M) { os.Exit(rig.Main(m)) }

// forEachKind runs a parallel subtest for each of the eight managed kinds.
func forEachKind(t *testing.T, test func(*testing.T, rig.Kind)) {
	t.Helper()
	for _, kind := range rig.Kinds {
		t.Run(kind.String(), func(t *testing.T) {
			t.Parallel()
			test(t, kind)
		})
	}
}

// awaitNewTag waits until a resource's one external resource has the tag "new".
func awaitNewTag(r rig.Handle) {
	r.HasExternals(1)[0].Await("tagged", func(o *kube.Object) bool {
		return kube.String(o, "data", "tags") == `{"k":"new"}`
	})
}

const refused = "because it is being terminated"
