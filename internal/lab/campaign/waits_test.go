package campaign

import (
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"sigs.k8s.io/yaml"

	"github.com/provider-repro/provider-repro/internal/kube"
)

// awaited returns a resource for each letter. Those in capitals have an error.
func awaited(t *testing.T, letters string) (resources []*kube.Object) {
	t.Helper()
	for letter := range strings.SplitSeq(letters, "") {
		conditions := `{type: Ready, status: "False", reason: Creating}`
		if letter != strings.ToLower(letter) {
			conditions += `, {type: Synced, status: "False", reason: ReconcileError, message: no tags}`
		}
		o := &kube.Object{}
		if err := yaml.Unmarshal([]byte("{apiVersion: example.org/v1, kind: VPC, metadata: {name: "+
			strings.ToLower(letter)+"}, status: {conditions: ["+conditions+"]}}"), o); err != nil {
			t.Fatal(err)
		}
		resources = append(resources, o)
	}
	return resources
}

func TestWaitsTell(t *testing.T) {
	short := strings.NewReplacer("Waiting for ", "", "VPC ", "", " to become Ready", "", ": Ready=False/Creating", "",
		"\n", ", ")
	for name, tc := range map[string]struct{ samples, want []string }{
		"a state that passes is not told":     {[]string{"a", "b", "c"}, []string{"a"}},
		"a state that lasts is told once":     {[]string{"a", "b", "b", "b"}, []string{"a", "b"}},
		"an error that is seen once is told":  {[]string{"ab", "aB", "a"}, []string{"a, b", "b: no tags, a"}},
		"an error that comes back is no news": {[]string{"A", "a", "Ab"}, []string{"a: no tags"}},
		"an error is not among the unnamed":   {[]string{"abcD"}, []string{"d: no tags, a, b, 1 more resource"}},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				var w waits
				var got []string
				stop := w.report(t.Context(), func(message string) { got = append(got, short.Replace(message)) })
				for _, letters := range tc.samples {
					resources := awaited(t, letters)
					run := &waiter{resources: func() []*kube.Object { return resources }, plain: strings.Clone}
					w.add(run)
					time.Sleep(15 * time.Second) // On the test's own clock.
					synctest.Wait()
					w.remove(run)
				}
				if stop(); !slices.Equal(got, tc.want) {
					t.Errorf("got %q, want %q", got, tc.want)
				}
			})
		})
	}
}

func TestAWaitNamesWhatIsLacking(t *testing.T) {
	const ready = `{type: Ready, status: "True", reason: Available}`
	for _, tc := range []struct{ metadata, conditions, want string }{
		{"", ready, "VPC a to become Synced: Synced=Unknown"},
		{"deletionTimestamp: '2026-01-01T00:00:00Z'", ready, "VPC a to go: the provider has not yet reported its deletion"},
		{"annotations: {crossplane.io/paused: 'true'}", ready, ""},
	} {
		o := &kube.Object{}
		if err := yaml.Unmarshal([]byte("{apiVersion: example.org/v1, kind: VPC, metadata: {name: a, "+tc.metadata+
			"}, status: {conditions: ["+tc.conditions+"]}}"), o); err != nil {
			t.Fatal(err)
		}
		got := ""
		if w, isAwaited := waitFor(o); isAwaited {
			got = w.String()
		}
		if got != tc.want {
			t.Errorf("got %q, want %q", got, tc.want)
		}
	}
}
