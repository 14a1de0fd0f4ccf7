package relink

import (
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestMatrix(t *testing.T) {
	old, latest, upjet, other := Link{Runtime, "v2.4.3", ""}, Link{Runtime, "v2.5.0", ""}, Link{Upjet, "v2.5.1", ""}, Link{"example.org/a", "", "/a"}
	for name, c := range map[string]struct {
		links []Link
		want  []string
	}{
		"none is the usual build":     {nil, []string{""}},
		"modules combine":             {[]Link{other, old}, []string{"example.org/a /a, runtime v2.4.3"}},
		"repeats multiply":            {[]Link{old, upjet, latest}, []string{"runtime v2.4.3, upjet v2.5.1", "runtime v2.5.0, upjet v2.5.1"}},
		"the same twice is one build": {[]Link{old, old}, []string{"runtime v2.4.3"}},
	} {
		var got []string
		for _, build := range Matrix(c.links) {
			got = append(got, build.String())
		}
		if diff := cmp.Diff(c.want, got); diff != "" {
			t.Errorf("%s: -want +got\n%s", name, diff)
		}
	}
}
