package remedy

import (
	"fmt"
	"slices"
	"strings"

	"github.com/provider-repro/provider-repro/internal/explain/cause"
	"github.com/provider-repro/provider-repro/internal/explain/fix"
	"github.com/provider-repro/provider-repro/internal/explain/graph"
)

// A restoration puts configs and Secrets back where they were, from the user's own files.
type restoration struct {
	// asks tells the user what to set.
	asks    []string
	actions []fix.Action
	// obstacles say what cannot be put back.
	obstacles []string
}

const sameAccount = "It must be for the same cloud account as before, which cannot be checked: " +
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
	action := fix.PutBackSecret{Secret: secret}
	for _, same := range GroupBy(refs, func(s cause.MissingSecret) string { return s.Key }) {
		key := same[0].Key
		variable := r.input(sort, secret.String()+"/"+key)
		action.Files = append(action.Files, fix.SecretFile{Key: key, Path: variable})
		if key == "" {
			all.asks = append(all.asks, fmt.Sprintf("Set %s to a folder with one file for each key of %s.", variable, secret))
		} else {
			all.asks = append(all.asks, fmt.Sprintf("Set %s to a file with the value of key %q of %s.", variable, key, secret))
		}
	}
	if !refs[0].Input {
		all.asks = append(all.asks, sameAccount)
	}
	all.actions = append(all.actions, action)
}

func (r *Remedies) restoreConfig(all *restoration, users []*graph.Node) {
	config, _ := r.ConfigOf(users[0])
	action := fix.PutBackConfig{
		Config: config, Kind: r.KindOf(config), Users: users, File: r.input("CONFIG_FILE", config.Group+config.String()),
	}
	ask := fmt.Sprintf("Set %s to your manifest of %s. It may hold Secrets too, and any that exists is left as it is.",
		action.File, config)
	if cluster, ok := r.ClusterConfigKind(users[0]); ok {
		action.Other = r.input("PROVIDER_CONFIG", config.Group+config.String())
		action.OtherKind = cluster
		ask += fmt.Sprintf(" Or set %s to the name of a %s, to point the resources at that.", action.Other, cluster.Name)
	}
	all.asks = append(all.asks, ask, sameAccount)
	all.actions = append(all.actions, action)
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
	if len(all.actions) > 0 {
		wake := fix.Wake{Objects: nodes, Hurry: true}
		m.Steps = append(m.Steps, doing("Put back what is missing. "+all.ask(), append(all.actions, wake)...))
	}
	return m
}

// targetGone is the remedy where the credentials have probably gone with what they were for. That is a guess,
// so neither way is the default.
func (r *Remedies) targetGone(holds []cause.Hold) Remedy {
	nodes := nodesOf(holds)
	m := advice("Check whether the cluster or the server that this Secret was for still exists, and take one of the " +
		"two ways below. For next time, compose a Usage of that target by this resource, so that the target goes last.")
	m.Alternatives = releaseInstead("If the target is gone, let the resource go. What it made inside the target went "+
		"with that, but look for what it made outside, such as load balancers and volumes.", nodes)
	says := "If the target still exists, let the provider go on."
	if c := r.conflictOf(holds[0]); c.risk != noRisk {
		says += " " + r.warning(c, len(nodes))
	}
	m.Alternatives = append(m.Alternatives, oneStep(append([]Step{{Text: says}}, r.restore(nodes).Steps...)))
	return m
}
