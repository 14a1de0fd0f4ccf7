package cause

import (
	"fmt"
	"strings"
	"testing"
)

func TestOnlyNamesOfOneBlockAreRepeats(t *testing.T) {
	expand := strings.NewReplacer("NAME", "\n---\n  a.io/composition-resource-name: a", "|", "\n")
	for source, want := range map[string]string{
		"NAME NAME": "[{ a true}]",
		`NAME|---|{{ setResourceNameAnnotation "a" }}`: "[{ a true}]",
		"{{ if .x }}NAME NAME|{{ end }}":               "[{ a false}]",
		"{{ if .x }}NAME|{{- else }}NAME|{{ end }}":    "[]",
		"NAME-{{ .x }} NAME-{{ .y }}":                  "[]",
		"NAME|{{/* NAME|*/}}":                          "[]",
		"NAME|---|# a.io/composition-resource-name: a": "[]",
		"NAME|  b.io/composition-resource-name: a":     "[]",
	} {
		if got := fmt.Sprint(repeatedNames(expand.Replace(source), true)); got != want {
			t.Errorf("%s gives %s, want %s", source, got, want)
		}
	}
}
