package explain

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/text"
)

// rescue cures the 403 and leaks nothing. A copy of each resource, in a namespace
// that takes usages, deletes the external resource. The original then has nothing
// to delete, and without the Delete policy the provider lets it go with no Connect.
func (d *diagnosis) rescue(holds []hold) []Step {
	steps := d.ownersFirst(holds)
	for _, group := range groupBy(holds, func(h hold) string {
		if h.needs.configIsLost() {
			return h.needs.configKey()
		}
		return ""
	}) {
		steps = append(steps, d.rescueTogether(group))
	}
	return steps
}

// configIsLost says whether a copy in another namespace needs another config.
func (n needs) configIsLost() bool { return n.config.missing || n.configKind.namespaced }

// rescueTogether takes resources that all keep their configs, or all lose the same.
func (d *diagnosis) rescueTogether(group []hold) Step {
	n := group[0].needs
	spare := fmt.Sprintf("rescue-%.4x", sha256.Sum256([]byte(group[0].GetUID())))
	var kinds []string
	for _, h := range group {
		kinds = append(kinds, h.kind.GroupResource().String())
	}
	slices.Sort(kinds)
	copies := selection{kind: []string{"-n", spare, strings.Join(slices.Compact(kinds), ",")}, names: []string{"--all"}}

	says := "Delete each external resource through a copy in the new namespace " + spare + ", and only then release the original. Nothing leaks."
	commands := []string{
		d.kubectl("create", "namespace", spare),
		d.each(group, func(s selection) string {
			edit := d.kubectl("patch", "--local", "-f", "-", "-o", "json", "--type=merge", "-p") + " " + copyPatch(spare, n.configIsLost())
			return pipe(d.get(s), edit, d.kubectl("create", "-f", "-"))
		}),
	}
	if n.configIsLost() {
		// Another config may reach another account, where "not found" proves nothing.
		says = "Set PROVIDER_CONFIG to a " + clusterConfigKind + " for the same cloud account as " + n.configString() + "; make one if need be. " + says +
			" If a copy does not become Ready, that config cannot see the external resource, or it is gone already: look in the cloud before you go on."
		commands = slices.Insert(commands, 0, ": "+input("PROVIDER_CONFIG"))
		commands = append(commands, d.kubectl(copies.args("wait", "--for=condition=Ready", "--timeout=5m")...))
	}
	return Step{says, and(append(commands,
		d.kubectl(copies.args("delete")...),
		d.patch(group, withPolicy("Observe")),
		d.kubectl("delete", "namespace", spare, "--wait=false"),
	)...)}
}

// copyPatch returns, as one word for the shell, what turns a resource into its copy.
func copyPatch(namespace string, otherConfig bool) string {
	start := `{"metadata":{"namespace":"` + namespace + `","resourceVersion":null,"ownerReferences":null,"finalizers":["` + crossplane.ManagedFinalizer + `"],` + noPause +
		`},"spec":{"managementPolicies":["Observe","Delete"],"writeConnectionSecretToRef":null`
	if !otherConfig {
		return text.Shell(start + "}}")
	}
	return text.Shell(start+`,"providerConfigRef":{"kind":"`+clusterConfigKind+`","name":"`) + input("PROVIDER_CONFIG") + text.Shell(`"}}}`)
}
