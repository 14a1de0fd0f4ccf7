package conversion

import (
	"cmp"
	"fmt"
	"strconv"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/kube"
)

// fill returns a value for a schema, with each field set, and where it can be to another value
// than its default. The seed picks among the values of each enum, and the rest depends on nothing.
func fill(s crossplane.Schema, seed int) any {
	if values, _ := s["enum"].([]any); len(values) > 0 {
		return values[seed%len(values)]
	}
	switch s.Text("type") {
	case "boolean":
		return s["default"] != true
	case "integer", "number":
		least, _ := strconv.ParseFloat(fmt.Sprint(s["minimum"]), 64) // With none it is 0.
		return int64(least) + 1
	case "array":
		return []any{fill(s.Part("items"), seed)}
	case "string":
		return cmp.Or(samples[s.Text("format")], "sample")
	}
	if s["x-kubernetes-int-or-string"] == true {
		return int64(1)
	}
	fields := map[string]any{}
	for name := range s.Part("properties") {
		fields[name] = fill(s.Part("properties").Part(name), seed)
	}
	if other := s.Part("additionalProperties"); other != nil {
		fields["sample"] = fill(other, seed)
	}
	if s["x-kubernetes-embedded-resource"] == true ||
		len(fields) == 0 && s["x-kubernetes-preserve-unknown-fields"] == true {
		fields = kube.Named(kube.ConfigMap, "", "sample").Object
	}
	return fields
}

var samples = map[string]string{
	"date-time": "2020-01-02T03:04:05Z", "date": "2020-01-02", "duration": "1m0s", "byte": "c2FtcGxl",
	"uuid": "5a3d1e00-0000-4000-8000-000000000000", "uri": "https://example.org", "cidr": "192.0.2.0/24",
}

// remove takes a field such as spec.items[0].name out of an object, and says whether it was there.
// For an item of a list it takes out the list.
func remove(o *kube.Object, path string) (removed bool) {
	kube.Walk(o.Object, "", func(f kube.Visited) bool {
		if f.Path == "."+path || f.Path == "."+path+"[0]" {
			delete(f.Parent, f.Name)
			removed = true
		}
		return !removed
	})
	return removed
}
