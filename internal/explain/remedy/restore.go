package remedy

import (
	"fmt"
	"slices"
	"strings"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/explain/cause"
	"github.com/provider-repro/provider-repro/internal/explain/graph"
	"github.com/provider-repro/provider-repro/internal/text"
)

// putBackLabel marks what a remedy has put back, so that it is no newcomer.
const putBackLabel = "repro.crossplane.io/put-back"

// A restoration puts configs and Secrets back where they were, from the user's own files.
type restoration struct {
	// asks tells the user what to set.
	asks []string
	// checks fail before anything has changed. commands can be run again and again.
	checks, commands []string
	// obstacles say what cannot be put back.
	obstacles []string
}

const sameAccount = "It must be for the same cloud account as before, which these commands cannot check: " +
	"in another account the provider finds nothing to delete, and the external resource stays."

// restoration covers all that some resources lack. The namespace open is taken as Active.
func (r *Remedies) restoration(nodes []*graph.Node, open string) restoration {
	var all restoration
	var secrets []cause.MissingSecret
	lacksConfig := slices.DeleteFunc(slices.Clone(nodes), func(n *graph.Node) bool {
		key, ok := r.ConfigOf(n)
		return !ok || !r.Missing(key)
	})
	for _, users := range GroupBy(lacksConfig, func(n *graph.Node) string {
		key, _ := r.ConfigOf(n)
		return key.Group + key.String()
	}) {
		r.restoreConfig(&all, users)
	}
	for _, n := range nodes {
		secrets = append(secrets, r.MissingSecrets(n)...)
	}
	for _, refs := range GroupBy(secrets, func(s cause.MissingSecret) string { return s.Secret.String() }) {
		if secret := refs[0].Secret; secret.Namespace != open &&
			slices.Contains([]graph.Phase{graph.Terminating, graph.Gone}, r.Phase(secret.Namespace)) {
			all.obstacles = append(all.obstacles,
				fmt.Sprintf("%s cannot be put back, since its namespace is %s. Create it in another one, and point %s there.",
					secret, r.Phase(secret.Namespace), refs[0].Path))
		} else {
			r.restoreSecret(&all, refs)
		}
	}
	return all
}

func (r *Remedies) restoreSecret(all *restoration, refs []cause.MissingSecret) {
	secret, sort := refs[0].Secret, "CREDENTIALS_FILE"
	if refs[0].Input {
		sort = "SECRET_FILE"
	}
	create := r.kubectl("create", "secret", "generic", "-n",
		secret.Namespace, secret.Name, "--dry-run=client", "-o", "json")
	for _, same := range GroupBy(refs, func(s cause.MissingSecret) string { return s.Key }) {
		key := same[0].Key
		variable := r.variable(sort, secret.String()+"/"+key)
		ask := fmt.Sprintf("Set %s to a file with the value of key %q of %s.", variable, key, secret)
		from := "--from-file=" + key + "="
		if key == "" {
			ask, from = fmt.Sprintf("Set %s to a folder with one file for each key of %s.", variable, secret), "--from-file="
		}
		if all.asks = append(all.asks, ask); !refs[0].Input {
			all.asks = append(all.asks, sameAccount)
		}
		all.checks = append(all.checks, ": "+input(variable))
		create += " " + text.Shell(from) + input(variable)
	}
	all.checks = append(all.checks, must(create+" >/dev/null"))
	all.commands = append(all.commands,
		r.createIfAbsent(r.kubectl("get", "-n", secret.Namespace, "secret", secret.Name), create))
}

// createIfAbsent creates each of some manifests that is missing. kubectl fails on one that
// exists, and goes on with the rest, so what counts is whether get then finds them all.
func (r *Remedies) createIfAbsent(get, manifests string) string {
	found := get + " >/dev/null 2>&1"
	label := r.kubectl("label", "--local", "--overwrite", "-f", "-", "-o", "json", putBackLabel+"=true")
	create := "answer=$(" + pipe(manifests, label, r.kubectl("create", "-f", "-")+" 2>&1") + ")"
	return "{ " + found + " ||\n" + indent(create+" ||", found+` || { echo "$answer" >&2; false; }`) + "; }"
}

func (r *Remedies) restoreConfig(all *restoration, users []*graph.Node) {
	config, _ := r.ConfigOf(users[0])
	file := r.variable("CONFIG_FILE", config.Group+config.String())
	home := file + "_HOME"
	flags := ` --namespace="$` + home + `"`
	// kubectl would split a path at a comma.
	withFile := func(args ...string) string { return r.kubectl(args...) + flags + " -f - <" + input(file) }
	const identities = `jsonpath={.apiVersion} {.kind} {.metadata.namespace}/{.metadata.name}{"\n"}`
	check := strings.Join([]string{
		// kubectl refuses a namespace if the file names another too, as for its Secret.
		home + "=" + text.Shell(config.Namespace),
		withFile("create", "--dry-run=client") + " >/dev/null 2>&1 || " + home + "=",
		// A file with a managed resource in it would create that again.
		"[[ $(" + withFile("create", "--dry-run=client", "-o", identities) + " |",
		indent(text.Shell("grep", "-v", "-e", "^v1 Secret ", "-e",
			"^v1 Namespace /"+config.Namespace+"$")+" | sed 's|/[^ ]*||') == "+
			text.Shell(config.Group+" "+config.Kind+" "+config.Namespace+"/"+config.Name)+" ]] ||",
			stop(file+" must hold "+config.String()+", and besides it only Secrets and its namespace.")),
	}, "\n")
	create := r.createIfAbsent(withFile("get"), withFile("create", "--dry-run=client", "-o", "json"))
	ask := fmt.Sprintf(
		"Set %s to your manifest of %s. It may hold Secrets too, and any that exists is left as it is.", file, config)

	if cluster, ok := r.ClusterConfigKind(users[0]); ok {
		other := r.variable("PROVIDER_CONFIG", config.Group+config.String())
		ask += fmt.Sprintf(" Or set %s to the name of a %s, to point the resources at that.",
			other, crossplane.ClusterConfigKind)
		var repoint patch
		repoint.Spec.ProviderConfigRef = map[string]string{"kind": cluster.Name, "name": holder(other)}
		either := func(then, otherwise string) string {
			return "if [[ -z ${" + file + "-} && -n ${" + other + "-} ]]; then\n" +
				indent(then) + "\nelse\n" + indent(otherwise) + "\nfi"
		}
		check = either(must(r.kubectl("get", cluster.Plural(), "--")+" "+input(other)), ": "+input(file)+"\n"+check)
		create = either(r.patch(users, repoint, other), create)
	} else {
		check = ": " + input(file) + "\n" + check
	}
	all.asks = append(all.asks, ask, sameAccount)
	all.checks = append(all.checks, check)
	all.commands = append(all.commands, create)
}

func (all restoration) ask() string {
	// The caveat about the account is said once, after what it applies to.
	asks := slices.DeleteFunc(slices.Clone(all.asks), func(s string) bool { return s == sameAccount })
	if len(asks) < len(all.asks) {
		asks = append(asks, sameAccount)
	}
	return strings.Join(asks, " ")
}

// restore is the remedy where no namespace needs reopening.
func (r *Remedies) restore(nodes []*graph.Node) Remedy {
	all := r.restoration(nodes, "")
	var m Remedy
	for _, obstacle := range all.obstacles {
		m.add(advice(obstacle))
	}
	if len(all.commands) > 0 {
		lines := slices.Concat(all.checks, []string{and(append(all.commands, r.wake(nodes))...)})
		m.Steps = append(m.Steps, Step{Text: "Put back what is gone. " + all.ask(), Command: r.command(nodes, lines...)})
	}
	return m
}
