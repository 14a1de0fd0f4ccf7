package relink

import (
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestMatrix(t *testing.T) {
	old, latest := Link{Module: Runtime, Version: "v2.4.3"}, Link{Module: Runtime, Version: "v2.5.0"}
	upjet, other := Link{Module: Upjet, Version: "v2.5.1"}, Link{Module: "example.org/a", Dir: "/a", Label: "at 1a2b3c4"}
	for name, c := range map[string]struct {
		links []Link
		want  []string
	}{
		"none is the usual build": {nil, []string{""}},
		"modules combine":         {[]Link{other, old}, []string{"example.org/a at 1a2b3c4, runtime v2.4.3"}},
		"repeats multiply": {
			[]Link{old, upjet, latest}, []string{"runtime v2.4.3, upjet v2.5.1", "runtime v2.5.0, upjet v2.5.1"},
		},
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
