package cause

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/explain/graph"
	"github.com/provider-repro/provider-repro/internal/kube"
)

// configMissing looks for a namesake before it says that a config is gone. A resource that has been in the
// cloud has had a config, and a namesake may be for another account.
func (d Diagnosis) configMissing(n *graph.Node, config kube.Key) finding {
	evidence := config.String() + " does not exist; the resource says " + n.Condition("Synced").String()
	gone := held(ConfigGone, d.broken(n), config.Group+config.String(), evidence).rootedIn(config).
		advising("Its config, "+config.String()+" in the API group "+config.Group+", does not exist", "")
	if d.Doomed(n) || hasConnected(n) {
		return gone
	}
	var elsewhere finding
	for _, other := range d.Namesakes(config) {
		f := held(ConfigMismatch, Failing, config.Group+config.String()+other.String(), evidence).rootedIn(other.Key())
		asks := fmt.Sprintf("It asks for %s, and the config of that name is %s", config, other)
		usable := other.GetNamespace() == "" || other.GetNamespace() == n.GetNamespace()
		switch {
		case other.Kind.Group == config.Group && usable:
			if config.Kind == crossplane.ClusterConfigKind {
				asks += ". With no providerConfigRef, the kind defaults to " + config.Kind
			}
			return f.advising(asks, "")
		case other.Kind.Group == config.Group:
			elsewhere = f.advising(asks+", which serves only its own namespace",
				"Create a ProviderConfig in the namespace "+n.GetNamespace()+", with its Secret, and name it in "+
					"spec.providerConfigRef with that kind. Or create a ClusterProviderConfig, which serves each namespace.")
		case firstWord(other.Kind.Group) == firstWord(config.Group) && elsewhere.empty():
			elsewhere = f.advising(
				fmt.Sprintf("It asks for %s in the API group %s, and the config of that name is in %s, which serves other kinds",
					config, config.Group, other.Kind.Group),
				fmt.Sprintf("Create %s in the API group %s too, with the same credentials.", config, config.Group))
		}
	}
	if !elsewhere.empty() {
		return elsewhere
	}
	return gone
}

func firstWord(group string) string {
	word, _, _ := strings.Cut(group, ".")
	return word
}

func hasConnected(n *graph.Node) bool {
	return n.Condition("Ready").Reason != "" && n.Condition("Ready").Reason != "Creating" ||
		n.Condition("Ready").Status == "True" || len(crossplane.IDs(n.Object)) > 0 ||
		kube.Annotation(n.Object, crossplane.CreatePending) != ""
}

// keyMissing finds a Secret that exists, but has no value under the key that its user reads.
func (d Diagnosis) keyMissing(user *graph.Node, severity Severity, counts func(graph.SecretRef) bool) finding {
	for _, ref := range graph.SecretRefs(user) {
		i := slices.IndexFunc(ref.Candidates, func(key kube.Key) bool { return d.Get(key) != nil })
		if i < 0 || ref.Idle || ref.Key == "" || !counts(ref) {
			continue
		}
		secret := ref.Candidates[i]
		filled, empty, known := graph.KeysOf(d.Get(secret))
		if !known || slices.Contains(filled, ref.Key) {
			continue
		}
		has := "which has only " + list(filled)
		if slices.Contains(empty, ref.Key) {
			has = "whose value is empty"
		} else if len(filled) == 0 {
			has = "which has no keys"
		}
		return held(SecretKeyMissing, severity, secret.String()+ref.Key, user.String()+" names it at "+ref.Path).
			rootedIn(secret).advising(fmt.Sprintf("%s reads the key %q of %s, %s", user, ref.Key, secret, has),
			fmt.Sprintf("Make the two agree: put the value under the key %q in the Secret, or set %s.key in %s to the key "+
				"that has it. Nothing is wrong in the cloud.", ref.Key, ref.Path, user))
	}
	return finding{}
}

// keysOfResource checks the keys of a failing resource's config, and those of its own that its error names.
func (d Diagnosis) keysOfResource(n *graph.Node) finding {
	if crossplane.FailureOf(n.Object) == crossplane.NoFailure {
		return finding{}
	}
	if key, _ := d.ConfigOf(n); d.Get(key) != nil {
		if f := d.keyMissing(d.Get(key), d.broken(n), func(graph.SecretRef) bool { return true }); !f.empty() {
			return f
		}
	}
	return d.keyMissing(n, d.broken(n), func(ref graph.SecretRef) bool { return errorIsAbout(n, ref) })
}

// errorIsAbout says whether a resource's error names the value that a Secret is to give it. Upjet passes
// over a Secret that is missing, so that only the cloud complains, of a password for example.
func errorIsAbout(n *graph.Node, ref graph.SecretRef) bool {
	says := strings.ToLower(strings.ReplaceAll(n.Condition("Synced").Message, "_", ""))
	field := strings.ToLower(ref.Path[strings.LastIndex(ref.Path, ".")+1:])
	value, _, _ := strings.Cut(field, "secretref")
	if strings.Contains(value, "password") {
		value = "password"
	}
	generated := kube.FieldsAt(n.Object, "spec", "forProvider")["autoGeneratePassword"] == true
	return len(value) > 3 && !generated && strings.Contains(says, value)
}

// credentials checks the Secrets of a config, whether or not a resource has failed on them.
func (d Diagnosis) credentials(config *graph.Node, severity Severity) finding {
	for _, ref := range graph.SecretRefs(config) {
		if secret := ref.Candidates[0]; !ref.Idle && d.allMissing(ref) {
			return held(CredentialsGone, severity, secret.String(),
				secret.String()+", at "+ref.Path+", does not exist").rootedIn(secret)
		}
	}
	return d.keyMissing(config, severity, func(graph.SecretRef) bool { return true })
}

func (d Diagnosis) allMissing(ref graph.SecretRef) bool {
	return !slices.ContainsFunc(ref.Candidates, func(key kube.Key) bool { return !d.Missing(key) })
}

// namedAfterUID matches the names that Compositions give to connection Secrets.
var namedAfterUID = regexp.MustCompile(`^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}`)

// traceWriter looks for the resource whose connection details a config's missing Secret should have.
func (d Diagnosis) traceWriter(h Hold) Hold {
	for _, n := range d.Nodes {
		if secret, writes := graph.ConnectionSecretOf(n); writes && secret == h.Root {
			h.Notes = append(h.Notes, fmt.Sprintf("%s is the connection Secret of %s.", secret, n))
			return h
		}
	}
	key, _ := d.ConfigOf(h.Node)
	config := d.Get(key)
	var sign string
	switch {
	case !h.Deleting() || !hasConnected(h.Node) || len(d.Namesakes(h.Root)) > 0:
		return h
	case namedAfterUID.MatchString(h.Root.Name):
		sign = "It is named after a UID"
	case config.Deleting() && PartName(config) != "":
		sign = "Its config was composed, and is being deleted too"
	default:
		return h
	}
	h.WriterGone = true
	h.Says = h.Root.String() + " is gone, probably as the connection Secret of a target, such as a cluster, " +
		"that was deleted first"
	h.Notes = append(h.Notes, sign+", and no resource that was read writes that Secret.")
	return h
}
