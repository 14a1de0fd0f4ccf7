package graph

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/kube"
)

// snapshotOf makes a snapshot of what kubectl printed. That may be only some objects of a
// kind. So one counts as missing only if an error says that it is not found.
func snapshotOf(objects []*kube.Object) Snapshot {
	s, kinds := Snapshot{Dump: true}, map[schema.GroupKind]Kind{}
	for _, o := range objects {
		if o.GetName() == "" {
			continue
		}
		gvk := o.GroupVersionKind()
		k := kinds[gvk.GroupKind()]
		kinds[gvk.GroupKind()] = Kind{
			gvk.Group, gvk.Version, pluralOf(gvk.Kind), gvk.Kind, o.GetNamespace() != "", cmp.Or(k.Role, roleOf(o)),
		}
		s.Now = slices.MaxFunc(append(timesIn(o), s.Now), time.Time.Compare)
		if gvk.Group == "events.k8s.io" {
			o.SetAPIVersion("v1")
			for name, old := range map[string]string{
				"involvedObject": "regarding", "count": "deprecatedCount", "message": "note",
				"firstTimestamp": "deprecatedFirstTimestamp", "lastTimestamp": "deprecatedLastTimestamp",
			} {
				o.Object[name] = o.Object[old]
			}
		}
		s.Objects = append(s.Objects, o)
	}
	for _, o := range s.Objects {
		defineKinds(o, kinds)
		s.Missing = append(s.Missing, missingIn(o, kinds)...)
		slim(o)
	}
	s.Kinds = slices.SortedFunc(maps.Values(kinds), func(a, b Kind) int { return cmp.Compare(a.Plural(), b.Plural()) })
	s.Missing = append(s.Missing, New(s).missingSecrets()...)
	return s
}

// defineKinds takes from a CRD or an XRD what had to be guessed of its kinds.
func defineKinds(o *kube.Object, kinds map[schema.GroupKind]Kind) {
	define := func(names string, role crossplane.Role) {
		kind := schema.GroupKind{Group: kube.String(o, "spec", "group"), Kind: kube.String(o, "spec", names, "kind")}
		if k, has := kinds[kind]; has {
			k.Resource = cmp.Or(kube.String(o, "spec", names, "plural"), k.Resource)
			k.Role = cmp.Or(role, k.Role)
			kinds[kind] = k
		}
	}
	switch o.GroupVersionKind().GroupKind() {
	case CRDs.GroupKind():
		define("names", crossplane.RoleOfCRD(o))
	case ManagedDefinitions:
		define("names", crossplane.Managed)
	case Definitions:
		define("names", crossplane.Composite)
		define("claimNames", crossplane.Claim)
	}
}

// missingIn returns what an object's error does not find, but for Secrets. A kind with no objects leaves
// no trace in a dump, so it adds the kind of a config, a Composition or a reference's target.
func missingIn(o *kube.Object, kinds map[schema.GroupKind]Kind) (missing []kube.Key) {
	for _, key := range NotFound(kube.ConditionOf(o, "Synced").Message) {
		k, has := kinds[key.GroupKind()]
		if !has {
			k = Kind{Group: key.Group, Resource: pluralOf(key.Kind), Name: key.Kind}
			k.Role = crossplane.RoleOf(key.GroupKind(), nil)
			k.Namespaced = o.GetNamespace() != "" && !k.IsPlatform() && key.Kind != crossplane.ClusterConfigKind
			if k.Role == "" && key.Group != "" && crossplane.WaitsForReference(o) {
				k.Role = crossplane.Managed
			}
		}
		if key.Kind != Secrets.Name && (has || key.Group != "" && k.IsCrossplanes()) {
			kinds[key.GroupKind()] = k
			missing = append(missing, k.Key(o.GetNamespace(), key.Name))
		}
	}
	return missing
}

// missingSecrets returns those that a resource's error does not find. It or its config says their namespaces.
func (g *Graph) missingSecrets() (missing []kube.Key) {
	for _, n := range g.Nodes {
		for _, key := range NotFound(n.Condition("Synced").Message) {
			refs := SecretRefs(n)
			if config, _ := g.ConfigOf(n); g.Get(config) != nil {
				refs = append(refs, SecretRefs(g.Get(config))...)
			}
			for _, ref := range refs {
				if key.Kind == Secrets.Name && ref.Candidates[0].Name == key.Name {
					missing = append(missing, ref.Candidates...)
				}
			}
		}
	}
	return missing
}

// roleOf tells a role with no CRD, by the fields and the finalizers that go with it.
func roleOf(o *kube.Object) crossplane.Role {
	has := func(finalizer string, fields ...string) bool {
		return slices.Contains(o.GetFinalizers(), finalizer) ||
			slices.ContainsFunc(fields, func(name string) bool { _, set := kube.Field(o, "spec", name); return set })
	}
	switch role := crossplane.RoleOf(o.GroupVersionKind().GroupKind(), nil); {
	case role != "":
		return role
	case has(crossplane.ClaimFinalizer, "compositeDeletePolicy"):
		return crossplane.Claim
	case o.GetNamespace() != "" && kube.String(o, "spec", "resourceRef", "kind") != "":
		return crossplane.Claim
	case has(crossplane.CompositeFinalizer, "crossplane", "resourceRefs", "compositionUpdatePolicy", "compositionRef"):
		return crossplane.Composite
	case has(crossplane.ManagedFinalizer, "forProvider"):
		return crossplane.Managed
	}
	return ""
}

var pastField = regexp.MustCompile(
	`^(time|eventTime|\w+Timestamp|last\w+Time|finishedAt|crossplane.io/external-create-\w+)$`)

// timesIn returns the moments that an object has recorded. A dump does not say when it was made,
// but it was after each of those.
func timesIn(o *kube.Object) (times []time.Time) {
	kube.Walk(o.Object, "", func(f kube.Visited) bool {
		text, _ := f.Value.(string)
		if text != "" && pastField.MatchString(f.Name) && (o.GetKind() != Pods.Name || f.Name != "deletionTimestamp") {
			if at, err := time.Parse(time.RFC3339, text); err == nil {
				times = append(times, at)
			}
		}
		return !slices.Contains([]string{"spec", "atProvider", "fieldsV1", "data"}, f.Name)
	})
	return times
}

// Ask returns the graph of a file for a question, and the subject if it has one. It notes as a
// gap each thing that the question needs and the file lacks, with the command that gets it.
func (saved Saved) Ask(f Focus) (g *Graph, subject *Node, err error) {
	g = New(saved.Snapshot)
	if f.Kind != "" {
		if subject, err = g.find(f, saved.Focus); err != nil {
			return nil, nil, err
		}
	}
	if saved.Kind != "" &&
		(f == saved.Focus || subject != nil && f.Name == saved.Focus.Name && f.Kind == saved.Focus.Kind) {
		return g, subject, nil
	}
	lacks := func(outside bool, k Kind, get string) {
		gap := Gap{"list", k, "the input lacks them, so add what `kubectl get " + get + " -o yaml` prints", outside}
		if g.Dump && (k == Events || k == managedResources) {
			gap.Reason += ". If it has printed none, there are none: a dump cannot show that"
		}
		if !slices.Contains(g.Gaps, gap) {
			g.Gaps = append(g.Gaps, gap)
		}
	}
	switch whole := !g.Dump && saved.Focus.Kind+saved.Focus.Namespace == ""; {
	case f.Kind == "" && f.Namespace != "" && !f.Unhealthy:
		lacks(false, Kind{Resource: "each kind in the namespace"}, "namespace/"+f.Namespace+
			" $(kubectl api-resources --namespaced --verbs=list -o name | grep -v secrets | xargs -n1 kubectl get -o name -n "+
			f.Namespace+") -n "+f.Namespace)
	case f.Kind == "" && !whole && !g.Dump:
		lacks(false, Kind{Resource: "the whole cluster"}, "crossplane,composite,events -A")
	case f.Kind == "" && !f.Unhealthy && len(g.OfKind("", Namespaces.Name)) == 0:
		lacks(false, Namespaces, "namespaces")
	}
	mayHaveResources := f.Namespace != "" || !g.hasNoProvider()
	if f.Unhealthy && g.Dump && mayHaveResources && !slices.ContainsFunc(g.Nodes, func(n *Node) bool {
		return n.Managed() && f.has(g, n, kube.Key{})
	}) {
		where := "-A"
		if f.Namespace != "" {
			where = "-n " + f.Namespace
		}
		lacks(false, managedResources, "managed "+where)
	}
	if subject != nil && !g.SeesEventsOf(subject) {
		lacks(false, Events, "events -A")
	}
	seen := map[*Node]bool{}
	for _, n := range g.Nodes {
		if n == subject || subject == nil && f.has(g, n, kube.Key{}) {
			g.noteLacks(n, f.Unhealthy || subject != nil, seen, lacks)
		}
	}
	return g, subject, nil
}

var managedResources = Kind{Resource: "managed resources"}

// hasNoProvider says whether a dump shows that no provider is installed, so that there is no managed resource to lack.
// A runtime config is the sign of `kubectl get crossplane`, which would list the configs of any other provider too.
func (g *Graph) hasNoProvider() bool {
	return g.Lock() != nil && len(g.All(RuntimeConfigs)) > 0 && len(g.All(crossplane.Provider.GroupKind())) == 0 &&
		len(g.byRole[crossplane.Config]) == 0 && !slices.ContainsFunc(g.Locked(), func(entry *kube.Object) bool {
		return cmp.Or(entry.GetKind(), kube.String(entry, "type")) == crossplane.Provider.Kind
	})
}

// seesPodsOf says whether a dump has the pods of a revision, or its Deployment and that namespace's other pods.
func (g *Graph) seesPodsOf(revision *Node) bool {
	return len(g.PodsOf(revision)) > 0 || slices.ContainsFunc(g.DeploymentsOf(revision), func(deployment *Node) bool {
		return len(g.OfKindIn(Pods.Key(deployment.GetNamespace(), ""))) > 0
	})
}

// noteLacks tells of each kind that the diagnosis of a node would look at, and that the input has none of.
func (g *Graph) noteLacks(n *Node, health bool, seen map[*Node]bool, lacks func(outside bool, k Kind, get string)) {
	if seen[n] {
		return
	}
	seen[n] = true
	need := func(outside bool, group, name, plural string) {
		if k := (Kind{Group: group, Resource: plural, Name: name}); g.Dump && len(g.OfKind(group, name)) == 0 {
			lacks(outside, k, k.Plural())
		}
	}
	switch {
	case n.Managed():
		if health && !g.SeesEventsOf(n) {
			lacks(false, Events, "events -A")
		}
		if _, known := g.ConfigOf(n); !known {
			lacks(true, Kind{Resource: "configs"},
				strings.ToLower(cmp.Or(n.Field("spec", "providerConfigRef", "kind"), crossplane.ConfigKind))+"s."+
					n.Kind.Group[strings.Index(n.Kind.Group, ".")+1:]+" -A")
		}
		need(true, crossplane.Provider.Group, crossplane.ProviderRevision.Kind, "providerrevisions")
	case n.Kind.Role == crossplane.Composite || n.Kind.Role == crossplane.Claim:
		need(true, crossplane.Definition.Group, "Composition", "compositions")
		need(true, crossplane.Provider.Group, "Function", "functions")
		for _, ref := range slices.Concat(kube.Maps(n.Object, "spec", "resourceRefs"),
			kube.Maps(n.Object, "spec", "crossplane", "resourceRefs"),
			[]*kube.Object{{Object: kube.FieldsAt(n.Object, "spec", "resourceRef")}}) {
			keys := g.resolveAll(n, ref)
			if ref.GetKind() != "" && (len(keys) == 0 || g.Get(keys[0]) == nil && !g.Missing(keys[0])) {
				k := Kind{Group: ref.GroupVersionKind().Group, Resource: pluralOf(ref.GetKind())}
				lacks(ref.GetKind() == Secrets.Name, k, k.Plural()+" -A")
			}
		}
	case n.IsPackage() && n.Field("status", "currentRevision") == "" &&
		n.Condition("Installed").Reason == "UnpackingPackage": // It has no revision yet.
	case n.IsPackage():
		need(false, n.Kind.Group, n.Kind.Name+"Revision", strings.ToLower(n.Kind.Name)+"revisions")
	case n.IsRevision() && g.Dump && !g.seesPodsOf(n) &&
		strings.Contains(fmt.Sprint(kube.Conditions(n.Object)), "deployment is unavailable"):
		lacks(false, Pods, "pods,deployments,serviceaccounts -n "+crossplane.Namespace)
	}
	for _, key := range g.needs(n, false) {
		if other := g.Get(key); other != nil {
			g.noteLacks(other, health, seen, lacks)
		}
	}
}

// shortNames has those of Kubernetes's and of core's kinds, which a dump does not tell.
var shortNames = map[string]string{
	"ns": Namespaces.Name, "po": Pods.Name, "deploy": Deployments.Name, "sa": ServiceAccounts.Name, "crd": CRDs.Name,
	"cm": kube.ConfigMap.Kind, "xrd": Definitions.Kind, "xrds": Definitions.Kind, "comp": Compositions.Kind,
	"comprev": CompositionRevisions.Kind, "mrd": ManagedDefinitions.Kind, "mrap": ActivationPolicies.Kind,
}

// find looks for the object that a question names. With no namespace, any will do if only one has it.
func (g *Graph) find(f, savedFor Focus) (*Node, error) {
	if f.Kind == savedFor.Kind && f.Name == savedFor.Name {
		f.Namespace = cmp.Or(f.Namespace, savedFor.Namespace)
		if i := slices.IndexFunc(g.Gaps, func(gap Gap) bool {
			return gap.Verb == "get" && strings.Contains(gap.Reason, "conversion webhook")
		}); i >= 0 {
			return g.Get(g.CRDOf(g.Gaps[i].Kind)), nil
		}
	}
	typed, group, _ := strings.Cut(strings.ToLower(f.Kind), ".")
	found := slices.DeleteFunc(slices.Clone(g.Nodes), func(n *Node) bool {
		return n.GetName() != f.Name || n.Kind.Namespaced && cmp.Or(f.Namespace, n.GetNamespace()) != n.GetNamespace() ||
			typed != strings.ToLower(n.Kind.Name) && typed != n.Kind.Resource && shortNames[typed] != n.Kind.Name ||
			!strings.HasPrefix(n.Kind.Group, strings.TrimPrefix(group, n.Kind.Version+"."))
	})
	// An XRD that is not established, or an inactive ManagedResourceDefinition, is why there is no such object.
	if definition := g.definitionNamed(f.Kind); len(found) == 0 && definition != nil &&
		definition.Condition("Established").Status != "True" {
		return definition, nil
	}
	switch len(found) {
	case 0:
		return nil, fmt.Errorf("the input has no %s/%s: give its kind's name or its plural, and not a short name",
			f.Kind, f.Name)
	case 1:
		return found[0], nil
	}
	return nil, fmt.Errorf("the input has both %s and %s: give the namespace with -n, or the kind with its group",
		found[0], found[1])
}
