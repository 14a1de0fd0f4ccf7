package cause

import (
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/explain/graph"
	"github.com/provider-repro/provider-repro/internal/explain/message"
	"github.com/provider-repro/provider-repro/internal/kube"
)

// The floor is what any object says of itself, whatever its kind: its conditions and its Warning events.
// It is the finding wherever no other rule has one.

// recent is how long a trouble that goes on can be silent. Kubernetes drops an object's repeated events for minutes.
const recent = 15 * time.Minute

var (
	// badIfTrue matches the types of condition that tell of a trouble by being True.
	badIfTrue = regexp.MustCompile(`(Failure|Failed|Error|Errors|Pressure|Unavailable|Degraded|Stalled|Denied|` +
		`Conflicted|Invalid|Remaining|FailureTarget|NonStructuralSchema)$`)
	// neutral matches those that tell of a state, and neither value is a trouble.
	neutral = regexp.MustCompile(`^(AsyncOperation|Test|UpToDate|RuntimeActive|Reconciling|Suspended|Paused|Issuing|` +
		`Terminating|Deleting|ScalingLimited|DisruptionAllowed|DisruptionTarget|Resizing|PodResize\w+|Hibernat\w+)$`)
	// awaited matches those that are a trouble as long as they are Unknown too.
	awaited = regexp.MustCompile(`^(Ready|Synced|\w*Healthy|Installed|Established|Available)$`)
)

// BadConditions returns those of an object that are not good, with Synced first since that has the error.
func BadConditions(n *graph.Node) (bad []kube.Condition) {
	for _, fields := range kube.Maps(n.Object, "status", "conditions") {
		typ, status := kube.String(fields, "type"), kube.String(fields, "status")
		switch {
		case status == "True" && (typ == "Ready" || typ == "Synced"):
		case neutral.MatchString(typ) || kube.String(fields, "reason") == "PodCompleted":
		case kube.String(fields, "reason") == "ReconcilePaused" && runsOutside(n):
		case badIfTrue.MatchString(typ) && status != "True":
		case !badIfTrue.MatchString(typ) && status == "True":
		case status == "Unknown" && !awaited.MatchString(typ):
		case typ == "Progressing" && n.Kind != graph.Deployments: // Others set it to False once they have settled.
		case typ == "Synced":
			bad = slices.Insert(bad, 0, n.Condition(typ))
		default:
			bad = append(bad, n.Condition(typ))
		}
	}
	return bad
}

// lastTransition returns when any of an object's conditions last changed.
func lastTransition(n *graph.Node) (last time.Time) {
	for _, c := range kube.Maps(n.Object, "status", "conditions") {
		if at := graph.ParseTime(kube.String(c, "lastTransitionTime")); at.After(last) {
			last = at
		}
	}
	return last
}

// standingWarnings returns the Warning events that nothing has outdated, the latest first. An edit outdates one.
// In an object whose conditions are good, so do age and a later change of those.
func (d Diagnosis) standingWarnings(n *graph.Node) []graph.Event {
	warnings := d.WarningsOf(n)
	if len(warnings) == 0 {
		return nil
	}
	good := len(BadConditions(n)) == 0 && !silent(n) && !n.Deleting()
	latest := warnings[0].Last
	return slices.DeleteFunc(warnings, func(e graph.Event) bool {
		if known := message.Find(e.Message, sortOf(n)); known != nil && known.Harmless {
			return true
		}
		if e.Last.IsZero() {
			return false
		}
		return e.Last.Before(n.LastEdit()) || latest.Sub(e.Last) > recent ||
			good && (!e.Last.After(lastTransition(n)) || d.Now.Sub(e.Last) > recent)
	})
}

// silent says whether an object lacks a condition that its controller sets as soon as it can.
func silent(n *graph.Node) bool {
	lacks := func(typ string) bool { return n.Condition(typ) == kube.ConditionOf(nil, typ) }
	switch {
	case n.Managed() || n.Composes():
		return lacks("Synced") && n.Condition("Ready").Status != "True"
	case n.Is(graph.Definitions) && !n.MetadataOnly():
		return lacks("Established") || n.Field("spec", "claimNames", "kind") != "" && lacks("Offered")
	case n.IsPackage() || n.Kind.Role == crossplane.Usage || n.Is(graph.Operations):
		return len(kube.Maps(n.Object, "status", "conditions")) == 0
	}
	return false
}

// sortOf returns the word by which the table of messages knows an object.
func sortOf(n *graph.Node) string {
	switch {
	case n.Managed():
		return "managed"
	case n.Composes() || n.Is(graph.Compositions) || n.Is(graph.CompositionRevisions):
		return "composite"
	case n.Kind.Group == crossplane.Provider.Group:
		return "package"
	case n.Kind.Role == crossplane.Usage:
		return "usage"
	case n.Kind.Group == graph.Operations.Group:
		return "operation"
	case n.Kind.IsPlatform() || n.Kind == graph.CRDs:
		return "definition"
	}
	return "workload"
}

// ailing says whether n is paused, or it does not look healthy.
func (d Diagnosis) ailing(n *graph.Node) bool {
	switch {
	case n.IsPackage():
		revision := d.CurrentRevision(n)
		if revision != nil && d.ailing(revision) {
			return true
		}
	case n.IsRevision():
		return n.Active() && (failing(n).Type != "" || d.revisionRuntime(n) != "")
	case n.Managed() || n.Composes():
		if !crossplane.Healthy(n.Object) || d.packageTrouble(n) != "" {
			return true
		}
	case n.Is(graph.ManagedDefinitions) && n.Field("spec", "state") == "Inactive":
		return true
	case n.Kind == graph.Pods || n.Kind == graph.Deployments:
		return n.Deleting() || d.runtimeTrouble(d.withPods(n)) != ""
	}
	return n.Deleting() || crossplane.PausedByAnnotation(n.Object) || silent(n) || len(BadConditions(n)) > 0 ||
		len(d.standingWarnings(n)) > 0
}

// floor is the finding of an object for which no other rule has one.
func (d Diagnosis) floor(n *graph.Node) finding {
	bad, warnings := BadConditions(n), d.standingWarnings(n)
	var cause Cause
	var evidence string
	switch i := slices.IndexFunc(bad, isError); {
	case n.Managed() && d.packageTrouble(n) != "":
		return held(ProviderDown, Failing, n.Kind.Group, d.packageTrouble(n))
	case i >= 0:
		return held(ReconcileError, Failing, "", bad[i].String())
	case len(warnings) > 0 && (len(bad) == 0 || !d.young(n)):
		return held(WarningEvent, Failing, "", warnings[0].Reason+": "+warnings[0].Message)
	case len(bad) > 0:
		cause, evidence = NotReady, bad[0].String()
	case silent(n):
		cause, evidence = NotReconciling, "it lacks the conditions that its controller sets"
	case (n.Managed() || n.Composes()) && !crossplane.Healthy(n.Object):
		cause, evidence = NotReady, n.Condition("Ready").String()
	default:
		return finding{}
	}
	if d.young(n) {
		return held(cause, Waiting, "young", evidence+"; it is new, and may only be slow")
	}
	return held(cause, Failing, "", evidence)
}

// isError says whether a bad condition holds an error, and does not merely say that something is not ready.
func isError(c kube.Condition) bool {
	switch c.Type {
	case "Synced":
		return c.Status == "False" && c.Reason != "ReconcilePending"
	case "Ready", "Available", "Responsive":
		return false
	}
	return c.Message != ""
}

// vague matches the conditions by which core leaves the error to an event.
var vague = regexp.MustCompile(`(?i)(check|see) events|Un(synced|ready) resources|failure limit|failed to activate`)

// errorsOf returns the texts that may say what is wrong with an object, the likeliest first.
// Events count only where no condition has an error, since they outlast theirs.
func (d Diagnosis) errorsOf(n *graph.Node) (texts []string) {
	var rest []string
	for _, c := range BadConditions(n) {
		switch {
		case c.Message == "":
		case isError(c) && !vague.MatchString(c.Message):
			// An async error can be older than the one in Synced.
			if len(texts) == 0 || c.Type != "LastAsyncOperation" {
				texts = append(texts, c.Message)
			}
		default:
			rest = append(rest, c.Message)
		}
	}
	if len(texts) == 0 {
		for _, e := range d.standingWarnings(n) {
			texts = append(texts, e.Message)
		}
	}
	return append(texts, rest...)
}

var stateField = regexp.MustCompile(`(?i)(state|status|phase|statusReason|stateReason|statusMessage|failure\w*|` +
	`errorMessage|releaseDescription|issues\[\d+\]\.message)$`)

// observedState returns what the provider has seen of the external resource's own state.
func observedState(n *graph.Node) (lines []string) {
	observed := kube.FieldsAt(n.Object, "status", "atProvider")
	kube.Walk(observed, "status.atProvider", func(f kube.Visited) bool {
		if text, _ := f.Value.(string); text != "" && stateField.MatchString(f.Path) && len(lines) < 4 {
			lines = append(lines, f.Path+" is "+text)
		}
		return f.Name != "manifest" && !strings.HasPrefix(f.Name, "tags")
	})
	if manifest, _ := observed["manifest"].(map[string]any); manifest != nil {
		inner := &graph.Node{Object: &kube.Object{Object: manifest}}
		for _, c := range BadConditions(inner) {
			lines = append(lines, "the "+inner.GetKind()+" that it manages says "+c.String())
		}
	}
	return lines
}
