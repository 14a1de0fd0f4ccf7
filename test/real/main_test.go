//go:build real

// Package real tests against other people's code: providers and Crossplane core.
// It needs Linux, and has a build tag because those take minutes to build: see `make test-real`.
package real

import (
	"os"
	"strings"
	"sync"
	"testing"

	"github.com/provider-repro/provider-repro/test/rig"
)

func TestMain(m *testing.M) { os.Exit(rig.Main(m)) }

// sideBySide runs subtests at once, and returns when they have ended.
func sideBySide(t *testing.T, cases map[string]func(*testing.T)) {
	t.Helper()
	var all sync.WaitGroup
	for name, test := range cases {
		all.Go(func() { t.Run(name, test) })
	}
	all.Wait()
}

// together is sideBySide for cases that each have a namespace of their own name.
func together(t *testing.T, r *rig.Rig, cases map[string]func(t *testing.T, namespace string)) {
	t.Helper()
	all := map[string]func(*testing.T){}
	for name, test := range cases {
		all[name] = func(t *testing.T) {
			r.Apply(t, "{apiVersion: v1, kind: Namespace, metadata: {name: "+name+"}}")
			test(t, name)
		}
	}
	sideBySide(t, all)
}

// example returns one document of a file in examples/check, with some text replaced.
func example(t *testing.T, file string, document int, pairs ...string) string {
	t.Helper()
	return strings.NewReplacer(pairs...).Replace(
		strings.Split(rig.Read(t, rig.Root()+"/examples/check/"+file), "---\n")[document])
}
