// Package judge has the rules of repro check. Each is a pure function of a history, with no
// clock and no cluster, and has a file of its own.
package judge

import (
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/history"
)

// A Verdict is what a check says of the provider.
type Verdict string

// The verdicts.
const (
	Pass    Verdict = "pass"
	Fail    Verdict = "fail"
	Unknown Verdict = "unknown" // It could not see what it needed.
	Skipped Verdict = "skipped" // It does not apply to these manifests.
)

// A Rule knows one way in which a run can end otherwise than it should.
type Rule struct {
	// Name is released, since it is in findings' names and in their files.
	Name string
	// Summary says what is wrong, and Expected what would be right. A rule without them
	// finds that the run says nothing of the provider.
	Summary, Expected string
	// Verdict is pass for behaviour that upstream has designed.
	Verdict Verdict
	// Blocks says that what follows goes wrong for this reason alone.
	Blocks bool
	// Slow says that a provider which is merely slow has this symptom for a while.
	Slow bool
	// Lasts says that once it has fired, it fires at each later checkpoint too.
	Lasts bool
	// NeedsCloud says that it is silent where the cloud cannot be seen.
	NeedsCloud bool

	// find returns nil if the rule holds at a checkpoint, which is the last of the history.
	find func(h history.History, at history.Checkpoint) *Symptom
}

// A Symptom is a rule that does not hold.
type Symptom struct {
	*Rule
	// Checkpoint is the index of the one at which it showed.
	Checkpoint int
	// Resource is the one that shows it, where that is known.
	Resource kube.Key
	Evidence string
	// Known is the scenario in the catalogue that it matches.
	Known string
	// Fields are the paths of the resource's fields that show it.
	Fields []string
	// Fatal says that the provider has ended, and so has disturbed each run beside this one.
	Fatal bool
}

// Rules has each rule. Of several that fire at one checkpoint, the first is the likeliest cause.
var Rules = []*Rule{
	Panic, Exit, Duplicate, Renamed, CRDRefused, CallRefused,
	CreatePending, Stops, NotTried, NotReady, NotUpdated, NotDeleted, Stuck,
	Missing, SecondCreate, Differs, Leak, UsageLeft, KeepsChanging,
	BreaksPolicy, NotReleased, ConfigNotHeld, NamesakeHolds,
	NotImported, ImportChanges, Unreadable, FieldLost, UpgradeChanges,
	InventoryFailed, LeakUnseen,
}

// Names returns those of the rules that find something.
func Names() (names []string) {
	for _, rule := range Rules {
		if rule.Summary != "" {
			names = append(names, rule.Name)
		}
	}
	return names
}

// Named returns the rule with a name, or nil.
func Named(name string) *Rule {
	if i := slices.IndexFunc(Rules, func(r *Rule) bool { return r.Name == name }); i >= 0 {
		return Rules[i]
	}
	return nil
}

// Latest returns the symptoms at a history's last checkpoint.
func Latest(h history.History) (found []Symptom) {
	last := len(h.Checkpoints) - 1
	for _, rule := range Rules {
		if s := rule.find(h, h.Checkpoints[last]); s != nil {
			s.Rule, s.Checkpoint = rule, last
			if found = append(found, *s); rule.Blocks {
				break
			}
		}
	}
	return found
}

// Fresh returns those of the latest symptoms that another try could end otherwise.
func Fresh(h history.History) []Symptom {
	if len(h.Checkpoints) == 0 {
		return nil
	}
	return slices.DeleteFunc(Latest(h), func(s Symptom) bool { return s.Lasts })
}

// Symptoms returns those at each checkpoint, up to the first that blocks.
func Symptoms(h history.History) (found []Symptom) {
	for i := 0; i < len(h.Checkpoints) && !Blocked(found); i++ {
		found = append(found, Latest(h.Until(i))...)
	}
	return found
}

// Blocked says whether one of some symptoms leaves the rest of its run without meaning.
func Blocked(symptoms []Symptom) bool {
	return slices.ContainsFunc(symptoms, func(s Symptom) bool { return s.Blocks })
}

// says is evidence: the conditions of a resource.
func says(o *kube.Object) string {
	return o.GetKind() + " says " + kube.ConditionOf(o, "Synced").String() + " and " +
		kube.ConditionOf(o, "Ready").String()
}

// LastError is evidence: a resource's error, and the cloud's own answer behind that.
func LastError(h history.History, o *kube.Object, by float64) string {
	words := says(o)
	if message := crossplane.ErrorOf(o); message != "" {
		words = o.GetKind() + " says " + message
	}
	if c, found := Refusal(h, o, by); found {
		words += "; the cloud answered " + c.Name + " with " + c.Answer()
	}
	return words
}

// Refusal returns the call behind a resource's error: the last failed one whose text or status
// that error has. Other calls fail as a matter of course, such as a read before a create.
func Refusal(h history.History, o *kube.Object, by float64) (history.Call, bool) {
	says, calls := crossplane.ErrorOf(o), h.CallsFor(kube.KeyOf(o), 0, by)
	for _, c := range slices.Backward(calls) {
		code, _, _ := strings.Cut(c.Error, ": ")
		if c.Code >= http.StatusBadRequest && says != "" && (code != "" && strings.Contains(says, code) ||
			strings.Contains(says, fmt.Sprint(" ", c.Code)) || c.Code >= http.StatusInternalServerError) {
			return c, true
		}
	}
	return history.Call{}, false
}

// withAnswer puts that in a symptom, if the cloud's calls can be seen.
func withAnswer(h history.History, at history.Checkpoint, s *Symptom) *Symptom {
	if s != nil && len(h.Calls) > 0 {
		s.Evidence = LastError(h, at.Get(s.Resource), at.Seconds)
	}
	return s
}

// gone is the symptom of a resource that should be there.
func gone(resource kube.Key) *Symptom {
	return &Symptom{Resource: resource, Evidence: resource.Kind + " is gone"}
}

// firstResource returns a symptom, with its conditions as the evidence, for the first resource that matches.
func firstResource(at history.Checkpoint, match func(*kube.Object) bool) *Symptom {
	i := slices.IndexFunc(at.Resources, match)
	if i < 0 {
		return nil
	}
	return &Symptom{Resource: kube.KeyOf(at.Resources[i]), Evidence: says(at.Resources[i])}
}

// listed returns the external resources at a checkpoint, if they could be seen.
func listed(at history.Checkpoint) (externals []string, seen bool) {
	if at.Cloud == nil || at.Cloud.Error != "" {
		return nil, false
	}
	return at.Cloud.Externals, true
}
