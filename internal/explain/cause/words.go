package cause

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/provider-repro/provider-repro/internal/explain/graph"
	"github.com/provider-repro/provider-repro/internal/kube"
)

func first[T any](items []T, most int) []T { return items[:min(len(items), most)] }

// list quotes the first few of some names.
func list(names []string) string {
	var quoted []string
	for _, name := range names {
		quoted = append(quoted, strconv.Quote(name))
	}
	return join(quoted)
}

// named is list for objects.
func named(nodes []*graph.Node) string {
	var names []string
	for _, n := range nodes {
		names = append(names, n.String())
	}
	return join(names)
}

func join(items []string) string {
	const most = 6
	switch {
	case len(items) == 0:
		return "none"
	case len(items) > most:
		return fmt.Sprintf("%s and %d more", strings.Join(items[:most], ", "), len(items)-most)
	}
	return strings.Join(items, ", ")
}

func words(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune(" ,;:\"\\\n", r) })
}

func stringsAt(o *kube.Object, path ...string) []string {
	items, _, _ := unstructured.NestedStringSlice(o.Object, path...)
	return items
}

func without(items, others []string) []string {
	return slices.DeleteFunc(slices.Clone(items), func(item string) bool { return slices.Contains(others, item) })
}

func withoutRepeats(items []string) (once []string) {
	for _, item := range items {
		if !slices.Contains(once, item) {
			once = append(once, item)
		}
	}
	return once
}
