package cause

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/labels"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/explain/graph"
	"github.com/provider-repro/provider-repro/internal/kube"
)

var fieldInError = regexp.MustCompile(`(?i)references: (?:mg\.)?(?:spec\.)?(?:\S*\.)?(\w+)(?:\[\w*\])?: `)

// references follows those of a resource that cannot resolve one. The error names the field, but
// not always as the spec does, so where none fits, each is followed.
func (d Diagnosis) references(n *graph.Node) (f finding) {
	synced := n.Condition("Synced")
	all := slices.DeleteFunc(crossplane.References(n.Object), func(r crossplane.Reference) bool {
		return r.Kind == graph.Secrets.Name && r.Fields["apiVersion"] == nil
	})
	field := append(fieldInError.FindStringSubmatch(synced.Message), "", "")[1]
	named := slices.DeleteFunc(slices.Clone(all), func(r crossplane.Reference) bool {
		return !r.IsFor(field) && (r.Name == "" || !strings.Contains(synced.Message, `"`+r.Name+`" not found`))
	})
	if len(named) == 0 {
		named = slices.DeleteFunc(all, func(r crossplane.Reference) bool { return r.Optional })
	}
	var ready []finding
	for _, r := range named {
		lead, why := d.Follow(n, r), "refers, in "+r.Field+", to"
		unready := slices.DeleteFunc(slices.Clone(lead.Nodes), func(t *graph.Node) bool { return !d.ailing(t) })
		switch {
		case len(lead.Nodes) == 0:
			f.add(noTarget(n, r, lead))
		case len(unready) == 0:
			ready = append(ready,
				held(ReferenceEmpty, Failing, lead.Nodes[0].String(),
					n.String()+" says "+synced.String()).at(n, lead.Nodes[0], why))
		case r.Labels != nil && !r.IsForMany() && !strings.HasSuffix(field, "s") &&
			len(unready) < len(lead.Nodes) && unready[0] == lead.Nodes[0]:
			f.add(withReference(r, held(SelectorAmbiguous, Failing, fmt.Sprint(r.Labels),
				fmt.Sprintf("%s matches %d objects, and the first is %s", r.Path, len(lead.Nodes), lead.Nodes[0]))))
			f.add(waitsFor(unready[0], why))
		default:
			for _, target := range unready {
				f.add(waitsFor(target, why))
			}
		}
	}
	if f.empty() && len(ready) > 0 {
		return ready[0]
	}
	return f
}

func withReference(r crossplane.Reference, f finding) finding {
	f.holds[0].Reference = r
	return f
}

func noTarget(n *graph.Node, r crossplane.Reference, lead graph.Lead) finding {
	what, cause := cmp.Or(lead.Kind.Name, "object"), ReferenceMissing
	evidence := fmt.Sprintf("%s names %q, and there is no such %s", r.Path, r.Name, what)
	if r.Labels != nil {
		cause = SelectorEmpty
		evidence = fmt.Sprintf("%s matches no %s with the labels {%s}", r.Path, what, labels.Set(r.Labels))
		if r.SameController {
			evidence += " and the same controller"
		}
	}
	if r.Namespace != "" {
		evidence += " in the namespace " + r.Namespace
	}
	if !lead.Complete {
		cause, evidence = ReferenceUnseen, r.Path+" leads to nothing that was read"
	}
	f := withReference(r, held(cause, Failing, fmt.Sprint(what, " ", r.Namespace, "/", r.Name, r.Labels),
		"it says "+n.Condition("Synced").String()).advising(evidence, ""))
	if cause == ReferenceMissing && lead.Kind.Name != "" {
		return f.rootedIn(lead.Kind.Key(r.Namespace, r.Name))
	}
	return f
}

var absent = regexp.MustCompile(`(?i)not ?found|no ?such|does not exist`)

// blamedTargets leads to each resource that n refers to and that is not Ready, if n's error names it or says that
// something is absent. A reference resolves as soon as its target has a name, which can be before that exists.
func (d Diagnosis) blamedTargets(n *graph.Node) (f finding) {
	says := crossplane.ErrorOf(n.Object)
	if says == "" {
		return f
	}
	all := crossplane.References(n.Object)
	// A plain field can name a resource too.
	kube.Walk(kube.FieldsAt(n.Object, "spec", "forProvider"), "", func(field kube.Visited) bool {
		name, _ := field.Value.(string)
		r := crossplane.Reference{Field: field.Name, Namespace: n.GetNamespace(), Name: name}
		if name != "" && strings.Contains(says, name) && absent.MatchString(says) && field.Parent[field.Name+"Ref"] == nil &&
			d.Follow(n, r).Kind.Name != "" {
			all = append(all, r)
		}
		return true
	})
	for _, r := range all {
		for _, target := range d.Follow(n, r).Nodes {
			name := kube.Annotation(target.Object, crossplane.ExternalName)
			named := name != n.GetName() && strings.Contains(says, name)
			if target != n && target.Managed() && target.Condition("Ready").Status != "True" && name != "" &&
				(named || absent.MatchString(says)) {
				f.add(waitsFor(target, "fails, perhaps for lack of what it refers to in "+r.Field+", which is"))
			}
		}
	}
	return f
}
