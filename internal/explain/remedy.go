package explain

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/kube"
)

// Each remedy works with a real provider, which has no toggles.

// noPause is the part of a merge patch's metadata that ends a pause.
const noPause = `"annotations":{"` + crossplane.Paused + `":null}`

// withPolicy returns a merge patch that ends a pause of either sort.
func withPolicy(policy string) string {
	return `{"metadata":{` + noPause + `},"spec":{"managementPolicies":["` + policy + `"]}}`
}

// ownersFirst names the composites that would undo an edit of these objects.
func (d *diagnosis) ownersFirst(holds []hold) []Step {
	var steps []Step
	for _, group := range groupBy(holds, func(h hold) string { return h.ref().Owner }) {
		if owner := group[0].ref().Owner; owner != "" && len(steps) < 5 {
			steps = append(steps, Step{Text: owner + " owns " + group[0].String() + ". While it exists and is not being deleted, it undoes an edit of a field that it sets, so make the change in it or its Composition."})
		}
	}
	return steps
}

// split parts the resources that would next meet the 403 from the others.
func (d *diagnosis) split(holds []hold) (refused, others []hold) {
	for _, h := range holds {
		if d.phase() == Terminating && h.deletesExternal() && (h.needs.usageGone || h.needs.config.missing) {
			refused = append(refused, h)
		} else {
			others = append(others, h)
		}
	}
	return refused, others
}

func (d *diagnosis) restoreConfig(holds []hold) []Step {
	if d.phase() == Terminating {
		// To point at another config is not enough: that needs a usage, and so the 403.
		return d.rescue(holds)
	}
	return []Step{{Text: "Create " + holds[0].needs.configString() + " again, for the same cloud account. The provider retries by itself, at least once a minute."}}
}

func (d *diagnosis) restoreCredentials(holds []hold) []Step {
	n := holds[0].needs
	inside := d.phase() == Terminating && n.secret.namespace == d.name
	if inside && n.configKind.namespaced {
		return d.rescue(holds)
	}
	// The name is a user's text, and kubectl would take some for a flag.
	if len(validation.IsDNS1123Subdomain(n.secret.name)) > 0 {
		return []Step{{Text: "No Secret can have that name: correct " + strings.Join(n.secret.path, ".") + " in " + n.configString() + "."}}
	}
	create := func(namespace, name string) string {
		return d.kubectl("create", "secret", "generic", name, "--namespace="+namespace, "--from-file="+cmp.Or(n.secret.key, "credentials")+"=") + input("CREDENTIALS_FILE")
	}
	step := Step{"Set CREDENTIALS_FILE to a file with the credentials, and create the Secret again.", create(n.secret.namespace, n.secret.name)}
	if inside {
		const lasting = "crossplane-system"
		name := "credentials-" + d.name
		patch := `{"namespace":"` + lasting + `","name":"` + name + `"}`
		for _, field := range slices.Backward(n.secret.path) {
			key, _ := json.Marshal(field) // A string always encodes.
			patch = "{" + string(key) + ":" + patch + "}"
		}
		step = Step{
			"Set CREDENTIALS_FILE to a file with the credentials. Put them in a namespace that lasts, and point the config there.",
			and(create(lasting, name), d.kubectl("patch", n.configKind.GroupResource().String(), n.configName, "--type=merge", "-p", patch)),
		}
	}
	refused, _ := d.split(holds)
	return append([]Step{step}, d.rescue(refused)...)
}

func (d *diagnosis) unpause(holds []hold) []Step {
	refused, others := d.split(holds)
	steps := append(d.rescue(refused), d.ownersFirst(others)...)
	for _, group := range groupBy(others, func(h hold) string { return strconv.FormatBool(h.pausedByPolicies()) }) {
		if group[0].pausedByPolicies() {
			steps = append(steps, Step{
				"Set a policy. With this one, a deletion deletes the external resource; [\"Observe\"] would keep it.",
				d.patch(group, withPolicy("*")),
			})
		} else {
			steps = append(steps, Step{"Remove the annotation.", d.patch(group, `{"metadata":{`+noPause+`}}`)})
		}
	}
	return slices.Insert(steps, 0, Step{Text: "Find out why it was paused: after this, a deletion reaches the cloud."})
}

func (d *diagnosis) resolveCreate(holds []hold) []Step {
	steps := d.ownersFirst(holds)
	for i, h := range holds {
		variable := "EXTERNAL_NAME"
		if len(holds) > 1 {
			variable += "_" + strconv.Itoa(i+1)
		}
		steps = append(steps, Step{
			fmt.Sprintf("Look in the cloud for what %s made at %s, and set %s to its name. If it made nothing, remove only the pending annotation.",
				h, kube.Annotation(h.Object, crossplane.CreatePending), variable),
			d.kubectl("annotate", "-n", d.name, h.kind.GroupResource().String(), h.GetName(), "--overwrite", crossplane.CreatePending+"-") + " " + crossplane.ExternalName + "=" + input(variable),
		})
	}
	if refused, _ := d.split(holds); len(refused) > 0 {
		steps = append(steps, Step{Text: "The usage is gone too, so the 403 may come next: run repro explain again."})
	}
	return steps
}

func (d *diagnosis) releaseUsages(holds []hold) []Step {
	return []Step{{
		"Remove the finalizer. This leaks nothing, since a usage has no external resource. But if its resource's finalizer was removed by force, that one has leaked already.",
		d.patch(holds, `{"metadata":{"finalizers":null}}`),
	}}
}

func (d *diagnosis) findController(holds []hold) []Step {
	return []Step{{
		"Get the controller of " + holds[0].kind.Group + " running again; it then finishes by itself. Look at its pod's restarts and log.",
		d.kubectl("get", "pods", "--all-namespaces", "-l", "pkg.crossplane.io/revision"),
	}}
}

func (d *diagnosis) removeAPIService(holds []hold) []Step {
	return []Step{{
		"Bring back the server behind it. Or, if that was uninstalled, remove the APIService:",
		d.kubectl("delete", "apiservice", holds[0].GetName()),
	}}
}

func (d *diagnosis) recreateNamespace(holds []hold) []Step {
	create := d.kubectl("create", "namespace", d.name)
	if slices.ContainsFunc(holds, func(h hold) bool { return !kube.Deleting(h.Object) }) {
		return []Step{{"Create the namespace again, which brings its objects back. Then run repro explain again before you delete it.", create}}
	}
	return []Step{{
		"Create the namespace again, let the controllers finish, and delete it. If the wait runs out, run repro explain again.",
		and(create, d.each(holds, func(s selection) string {
			if s.names == nil {
				s.names = []string{"--all"}
			}
			return d.kubectl(s.args("delete", "--ignore-not-found", "--timeout=5m")...)
		}), d.kubectl("delete", "namespace", d.name, "--wait=false")),
	}}
}
