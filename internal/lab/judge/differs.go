package judge

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/history"
	"github.com/provider-repro/provider-repro/internal/lab/scenario"
)

// Differs compares the resources, and the keys of their connection Secrets, with those of a clean run.
var Differs = &Rule{
	Name: "differs", Summary: "A resource ends otherwise than in a clean run", Verdict: Fail,
	Expected: "each field on which the clean runs agree has that value", Slow: true,
	find: func(h history.History, at history.Checkpoint) *Symptom {
		for _, want := range h.Expected.Resources {
			o := at.Get(want.Object)
			if at.Name != scenario.Steady || o == nil {
				continue
			}
			now, keys := Fields(h, o), SecretKeys(at, o)
			if wrong := differing(want.Fields, now); len(wrong) > 0 {
				return &Symptom{Resource: want.Object, Fields: wrong, Evidence: contrast(wrong, want.Fields, now)}
			}
			lacking := slices.DeleteFunc(slices.Clone(want.SecretKeys),
				func(key string) bool { return slices.Contains(keys, key) })
			if len(lacking) > 0 {
				return &Symptom{
					Resource: want.Object, Known: "write-once-secret",
					Evidence: "the connection Secret has no value for " + strings.Join(lacking, ", "),
				}
			}
		}
		return nil
	},
}

// Fields returns what a resource asks for and has observed, in a form that can be compared
// between runs: with a placeholder for each value that is the run's own.
func Fields(h history.History, o *kube.Object) scenario.FieldValues {
	var pairs []string
	for i, value := range h.Unique {
		placeholder := "<unique>"
		if i == 0 {
			placeholder = "<run>"
		}
		pairs = append(pairs, value, placeholder)
	}
	neutral := strings.NewReplacer(pairs...)
	all := scenario.FieldValues{}
	for _, part := range [][]string{{"spec"}, {"status", "atProvider"}} {
		for path, value := range kube.Leaves(kube.FieldsAt(o, part...), strings.Join(part, ".")) {
			all[neutral.Replace(path)] = neutral.Replace(value)
		}
	}
	return all
}

// SecretKeys returns the keys that have a value in a resource's connection Secret.
func SecretKeys(at history.Checkpoint, resource *kube.Object) []string {
	secret := at.Get(crossplane.ConnectionSecret(resource))
	if secret == nil {
		return nil
	}
	data := kube.FieldsAt(secret, "data")
	return slices.DeleteFunc(slices.Sorted(maps.Keys(data)), func(key string) bool { return data[key] == "" })
}

func differing(want, got scenario.FieldValues) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(want)), func(path string) bool { return want[path] == got[path] })
}

func contrast(paths []string, want, got scenario.FieldValues) string {
	var parts []string
	for _, path := range paths[:min(len(paths), 10)] {
		parts = append(parts, fmt.Sprintf("%s is [%s], not [%s]", path, got[path], want[path]))
	}
	return strings.Join(parts, ", ")
}
