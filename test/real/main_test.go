//go:build real

// Package real tests against other people's providers, unchanged. It needs Linux, and has
// a build tag because they take minutes to build: see `make test-real`.
package real

import (
	"os"
	"strings"
	"sync"
	"testing"

	"github.com/provider-repro/provider-repro/test/rig"
)

func TestMain(m *testing.M) { os.Exit(rig.Main(m)) }

// together runs cases side by side, each with a namespace of its own name.
func together(t *testing.T, r *rig.Rig, cases map[string]func(t *testing.T, namespace string)) {
	t.Helper()
	var all sync.WaitGroup
	for name, test := range cases {
		all.Go(func() {
			t.Run(name, func(t *testing.T) {
				r.Apply(t, "{apiVersion: v1, kind: Namespace, metadata: {name: "+name+"}}")
				test(t, name)
			})
		})
	}
	all.Wait()
}

// example returns one document of a file in testdata, with some text replaced.
func example(t *testing.T, file string, document int, pairs ...string) string {
	t.Helper()
	return strings.NewReplacer(pairs...).Replace(strings.Split(rig.Read(t, "testdata/"+file), "---\n")[document])
}
