package secret

import (
	"fmt"
	"slices"
	"strings"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/names"
)

// noteResource remembers which of a run's resources has which external name.
func (v *Values) noteResource(o *kube.Object) {
	externalName := kube.Annotation(o, crossplane.ExternalName)
	run := kube.String(o, "metadata", "labels", names.RunLabel)
	if externalName == "" || run == "" {
		return
	}
	v.mu.Lock()
	defer v.mu.Unlock()
	if v.resources == nil {
		v.resources = map[string]string{}
	}
	if v.resources[externalName] != "" {
		return // An import gives a second resource the same name.
	}
	// The whole name may well be the value, so the example's name and the run's are given apart.
	example := strings.NewReplacer("-"+run, "", run, "").Replace(o.GetName())
	v.resources[externalName] = fmt.Sprintf("%s %s of the run %s", o.GetKind(), example, run)
}

// HideLeftovers hides the values in lines that name external resources, and says how to find each all the same.
func (v *Values) HideLeftovers(left []string) (hidden []string) {
	for _, line := range left {
		hidden = append(hidden, v.hideLeftover(line))
	}
	return hidden
}

func (v *Values) hideLeftover(line string) string {
	var hints []string
	for _, s := range v.find("", line) {
		hint := "the hidden name is in " + s.of.origin
		if resource := v.resourceNamed(s.of.text); resource != "" {
			hint += ", and is the external name of " + resource
		}
		if !slices.Contains(hints, hint) {
			hints = append(hints, hint)
		}
	}
	if len(hints) == 0 {
		return line
	}
	return v.Hide(line + " (" + strings.Join(hints, "; ") + ")")
}

func (v *Values) resourceNamed(externalName string) string {
	v.mu.RLock()
	defer v.mu.RUnlock()
	return v.resources[externalName]
}
