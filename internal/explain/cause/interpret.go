package cause

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/labels"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/explain/graph"
	"github.com/provider-repro/provider-repro/internal/explain/message"
	"github.com/provider-repro/provider-repro/internal/kube"
)

// showsError says whether a cause says only where an error is, so that the table of messages may know more.
func (c Cause) showsError() bool {
	return slices.Contains([]Cause{
		ConnectFailing, ObserveFailing, DeleteFailing, ReconcileError, WarningEvent, NotReady, PodFailing, CoreDown,
		ProviderDown, PackageUnhealthy, DependencyMissing, CompositionMissing,
	}, c)
}

// Interpret looks a hold's error up, and says since when it stands. With closely it also looks at the objects
// that the error's entry names, which takes time in step with the cluster's size.
func (d Diagnosis) Interpret(h Hold, closely bool) Hold {
	texts := []string{h.Error}
	if h.Error == "" && h.Cause == ProviderDown && h.Managed() {
		texts[0] = d.packageTrouble(h.Node)
	} else if h.Error == "" {
		texts = d.errorsOf(h.Node)
	}
	if h.Cause == NotReady && h.Managed() && len(texts) == 0 {
		texts = []string{strings.Join(observedState(h.Node), "; ")}
	}
	if h.Cause.showsError() && len(texts) > 0 {
		h.Error = texts[0]
	}
	if h.Cause.showsError() && h.Cure == "" && (h.Cause != CompositionMissing || h.Root.Name == "") {
		h = d.lookUp(h, texts, closely)
	}
	h.Since = d.since(h)
	if !closely {
		return h
	}
	if h.Managed() && h.Cause.showsError() && h.Cause != NotReady && h.Cause != ProviderDown && h.Known == nil {
		h = h.seeing(d.traceFields(h)).seeing(d.lookAtPatches(h)).seeing(d.lookAtRuntime(h))
	}
	if h.Cause == DeleteFailing && h.Known == nil {
		h.Blockers = d.blockers(h)
	}
	if h.Cause == ConnectFailing && h.Known == nil {
		h = h.seeing(d.lookAtConfig(h))
	}
	if h.Cause == CredentialsGone && h.Managed() {
		h = d.traceWriter(h)
	}
	if composite := d.droppedBy(h.Node); composite != nil && h.Cause != UsageDropped {
		h.Notes = append(h.Notes, "It is a leftover: "+composite.String()+" no longer has it in its resourceRefs.")
	}
	if h.Cause == SelectorEmpty {
		h.Notes = append(h.Notes, d.nearMisses(h)...)
	}
	if h.Cause == ProviderDown && h.IsRevision() {
		h.Notes = append(h.Notes, "While no pod runs, its resources keep the conditions that they had, even green ones.")
	}
	if h.Cause == UpdateLoop {
		h.Notes = append(h.Notes, d.overlapping(h.Node)...)
	}
	if h.Cause == ObserveFailing && h.Deleting() && h.Known == nil && lookupFailed.MatchString(h.Error) {
		h = h.seeing(lookupGone)
	}
	if h.Cause == NotReconciling {
		h = h.seeing(d.whoServes(h.Node))
	}
	h.Notes = append(h.Notes, d.namesakes(h)...)
	h.Notes = withoutRepeats(h.Notes)
	h.Changes = d.changes(h)
	h.Upgraded = d.upgradedBefore(h)
	return h
}

var lookupFailed = regexp.MustCompile(`(?i)not ?found|no ?such|does not exist|no matching|no results`)

// lookupGone is for a deletion whose read fails for lack of something. A provider takes the absence of the external
// resource itself for success.
var lookupGone = sight{
	says: "The provider cannot read it for the deletion, probably since its parent, or something else that it looks " +
		"up, was deleted first",
	cure: "Bring back what the error names, or take that lookup out of its spec, and the deletion goes on. " +
		"For next time, add a Usage of that by this resource, so that this one goes first.",
}

// lookUp takes the first exact entry for any of some texts, or else the first broad one.
func (d Diagnosis) lookUp(h Hold, texts []string, closely bool) Hold {
	sort := sortOf(h.Node)
	if h.Cause == ProviderDown {
		sort = "package"
	}
	for _, text := range texts {
		found := message.Find(text, sort)
		if found != nil && (h.Known == nil || h.Known.Broad && !found.Broad) && (text == texts[0] || found.ID != inEvents) {
			h.Known, h.Error = found, text
		}
	}
	if h.Known == nil {
		return h
	}
	values := d.facts(h)
	maps.Copy(values, h.Known.Values)
	h.Known.Values = values
	h.Says, h.Cure, h.Edit = h.Known.Fill(h.Known.Means), h.Known.Fill(h.Known.Cure), h.Known.Fill(h.Known.Edit)
	if !closely {
		return h
	}
	for _, name := range h.Known.Look {
		h = h.seeing(looks[name](d, h))
	}
	return h
}

func (h Hold) seeing(s sight) Hold {
	h.Notes = append(h.Notes, s.notes...)
	if s.cure != "" {
		h.Says, h.Cure, h.Edit = cmp.Or(s.says, h.Says), s.cure, ""
	}
	return h
}

// nearMisses says why the objects that a selector may mean do not match it.
func (d Diagnosis) nearMisses(h Hold) (notes []string) {
	r := h.Reference
	kind := d.Follow(h.Node, r).Kind
	for _, n := range d.Nodes {
		if !n.Managed() || n == h.Node || n.Kind.Name != kind.Name && r.Hints(n.Kind.Name) < crossplane.SureHint {
			continue
		}
		switch matches := labels.Set(r.Labels).AsSelector().Matches(labels.Set(n.GetLabels())); {
		case !matches:
			notes = append(notes, fmt.Sprintf("%s has the labels {%s}.", n, labels.Set(n.GetLabels())))
		case n.GetNamespace() != r.Namespace || n.Kind.Group != kind.Group:
			notes = slices.Insert(notes, 0, n.String()+" has the labels, but is in another namespace or API group.")
		default:
			notes = slices.Insert(notes, 0, n.String()+" has the labels, but another controller. Drop matchControllerRef "+
				"and select it by a label, or compose both in one composite.")
		}
	}
	return first(notes, 3)
}

// inEvents is the entry for a condition that leaves the error to an event. It does not apply if one was read.
const inEvents = "error-in-events"

// namesakes names what may be meant by each object that a hold finds missing.
func (d Diagnosis) namesakes(h Hold) (notes []string) {
	missing := graph.NotFound(h.Error)
	if h.Root.Name != "" && d.Get(h.Root) == nil {
		missing = []kube.Key{h.Root}
	}
	for _, key := range first(missing, 2) {
		others := slices.DeleteFunc(d.Namesakes(key), func(n *graph.Node) bool { return n == h.Node })
		for _, other := range first(others, 3) {
			notes = append(notes, fmt.Sprintf("%s, of %s, has that name.", other, other.GetAPIVersion()))
		}
		siblings := d.OfKindIn(key)
		if len(others) == 0 && len(siblings) > 0 && key.Kind != graph.Secrets.Name {
			notes = append(notes, "Of that kind there are: "+named(siblings)+".")
		}
	}
	return notes
}

// overlapping names the resources that manage a part of n's external resource, as a RolePolicy does of a Role.
func (d Diagnosis) overlapping(n *graph.Node) []string {
	parts := slices.DeleteFunc(d.usersOf(n), func(user *graph.Node) bool {
		return !strings.HasPrefix(user.Kind.Name, n.Kind.Name) && !strings.HasPrefix(n.Kind.Name, user.Kind.Name)
	})
	if len(parts) == 0 {
		return nil
	}
	return []string{"These manage a part of it too: " + named(parts) + ". If its own spec has a field for the same " +
		"part, even a late-initialized one, each undoes the other: keep only one of the two ways."}
}

// whoServes says what is known of the controller that does not answer.
func (d Diagnosis) whoServes(n *graph.Node) (s sight) {
	revision := d.RevisionOf(n.Kind)
	switch {
	case n.Composes() && d.DefinitionOf(n.Kind.GroupKind()) == nil && d.SeesAll(graph.Definitions):
		s.says, s.cure = "No XRD defines its kind any more, so no controller runs for it", "Apply its XRD again."
	case !n.Managed() && n.Kind.Role != crossplane.Config:
	case revision != nil:
		s.note("%s serves its kind, and reports no trouble. Its log: %s", revision, d.logsOf(revision))
		s.notes = append(s.notes, d.lookAtRBACManager(Hold{}).notes...)
	case len(d.All(crossplane.ProviderRevision.GroupKind())) > 0 || d.SeesAll(crossplane.ProviderRevision.GroupKind()):
		s.says = "No provider that was read serves its kind, so that was probably uninstalled before it"
		s.cure = "If `kubectl get providers.pkg` lacks that provider, install it again, with its config, and it goes on " +
			"by itself. If it runs outside the package manager, start it."
		if n.Deleting() {
			s.cure += " If its CRD is being deleted too, that blocks a new install until its objects have gone. Only in " +
				"that case remove the finalizers by hand, and delete in the cloud what should not stay."
		}
	}
	return s
}

// upgradedBefore returns the revision whose upgrade a trouble has begun with, or nil.
func (d Diagnosis) upgradedBefore(h Hold) *graph.Node {
	revision := d.revisionFor(h.Node)
	if revision == nil || !h.Cause.showsError() || h.Deleting() || kube.Int(revision.Object, "spec", "revision") < 2 ||
		!h.Managed() || !hasConnected(h.Node) || !h.beganAfter(revision.GetCreationTimestamp().Time) {
		return nil
	}
	return revision
}

// beganAfter says whether a change came shortly before a trouble. A resource meets a change only at its next poll,
// which is ten minutes away in many providers.
func (h Hold) beganAfter(change time.Time) bool {
	return h.Since.Sub(change) < recent && change.Sub(h.Since) < time.Minute
}

// since returns when a hold's trouble began, as far as the object shows it, or the zero time.
func (d Diagnosis) since(h Hold) time.Time {
	if h.Deleting() {
		return h.GetDeletionTimestamp().UTC()
	}
	if h.Severity == Warning {
		return time.Time{}
	}
	if warnings := d.standingWarnings(h.Node); h.Cause == WarningEvent && len(warnings) > 0 {
		return warnings[0].First
	}
	if bad := BadConditions(h.Node); len(bad) > 0 {
		return graph.ParseTime(bad[0].LastTransitionTime)
	}
	if silent(h.Node) {
		return h.GetCreationTimestamp().UTC()
	}
	return time.Time{}
}

// changes returns what was made or edited shortly before a trouble began, among all that the object depends on.
func (d Diagnosis) changes(h Hold) (changes []string) {
	if h.Since.IsZero() || h.Deleting() {
		return nil
	}
	if h.Since.Sub(h.GetCreationTimestamp().Time) < time.Minute && !hasConnected(h.Node) {
		return []string{"it was created"}
	}
	for _, n := range d.surroundings(h.Node) {
		edited, manager := n.LastEditor()
		switch {
		case n == h.Node && manager == "":
		case h.beganAfter(n.GetCreationTimestamp().Time) && n.IsRevision():
			changes = append(changes, fmt.Sprintf("%s was installed, with %s", n, n.Field("spec", "image")))
		case h.beganAfter(n.GetCreationTimestamp().Time) && n != h.Node &&
			n.GetCreationTimestamp().Sub(h.GetCreationTimestamp().Time) < time.Minute:
			// The object has never been without it, so that is no change.
		case h.beganAfter(n.GetCreationTimestamp().Time):
			changes = append(changes, n.String()+" was created")
		case h.beganAfter(edited):
			changes = append(changes, strings.TrimSuffix(n.String()+" was edited by "+manager, " by "))
		}
	}
	return first(changes, 3)
}

// surroundings returns an object, and those whose change could break it.
func (d Diagnosis) surroundings(n *graph.Node) []*graph.Node {
	nodes := []*graph.Node{n}
	config, _ := d.ConfigOf(n)
	for _, user := range []*graph.Node{n, d.Get(config)} {
		if user == nil {
			continue
		}
		nodes = append(nodes, user)
		for _, ref := range graph.SecretRefs(user) {
			nodes = append(nodes, d.Get(ref.Candidates[0]))
		}
	}
	if composite := d.compositeOf(n); composite != nil {
		nodes = append(nodes, d.RecipeOf(composite), d.DefinitionOf(composite.Kind.GroupKind()))
	}
	for _, key := range d.FunctionsOf(n) {
		if function := d.Get(key); function != nil {
			nodes = append(nodes, d.CurrentRevision(function))
		}
	}
	if revision := d.revisionFor(n); revision != nil {
		nodes = append(nodes, revision, d.Get(d.runtimeConfigFor(revision)))
		nodes = append(nodes, d.PodsOf(revision)...)
	}
	nodes = append(nodes, d.Running(graph.CoreApp)...)
	seen := map[*graph.Node]bool{nil: true}
	return slices.DeleteFunc(nodes, func(other *graph.Node) bool {
		again := seen[other]
		seen[other] = true
		return again
	})
}
