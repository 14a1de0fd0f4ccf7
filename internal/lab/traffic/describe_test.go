package traffic

import (
	"strings"
	"testing"

	"github.com/provider-repro/provider-repro/internal/lab/proxy"
)

func TestAWriteChangesWhatItWouldStore(t *testing.T) {
	i := NewInterceptor(offline(t), true)
	i.Attach(&proxy.Proxy{})
	for _, c := range []struct {
		why, resource, name, id string
		code                    int
		want                    string
	}{
		{"the first has nothing before it", "subnets", "a", "1", 200, ""},
		{"nor has the first of the status", "subnets/status", "a", "1", 200, ""},
		{"one that is refused", "subnets", "b", "2", 409, "spec.name"},
		{"a write of the status stores no spec", "subnets/status", "b", "2", 200, "status.id"},
		{"so the retry still changes that", "subnets", "b", "2", 200, "spec.name"},
		{"and the next does not", "subnets", "b", "3", 200, ""},
	} {
		_, ended := i.saw(proxy.Write{Group: "a.org", Resource: c.resource, Body: []byte(
			`{"apiVersion": "a.org/v1", "kind": "Subnet", "metadata": {"name": "x"}, ` +
				`"spec": {"name": "` + c.name + `"}, "status": {"id": "` + c.id + `"}}`)})
		ended(c.code)
		writes := i.watcher.History().Writes
		if got := strings.Join(writes[len(writes)-1].Changes, " "); got != c.want {
			t.Errorf("%s: it changes %q, want %q", c.why, got, c.want)
		}
	}
}
