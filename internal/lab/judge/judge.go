// Package judge has the rules of repro check. Each is a pure function of a history, with no
// clock and no cluster, and has a file of its own.
package judge

import (
	"math"
	"slices"

	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/history"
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
	// Permanent says that once it has fired, it fires at each later checkpoint too.
	Permanent bool
	// Always says that it is wrong at any moment, whatever else has gone wrong, and so needs no
	// checkpoint and no replay. Such a rule is Permanent too.
	Always bool
	// ShowsOnce says that the symptom changes the external resource, so that a second try on the same one may not show it.
	ShowsOnce bool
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
	// StopsRun says that going on with the run would only do harm, or waste time.
	StopsRun bool
	// IsFinal says that no wait can end it, though its rule is Slow.
	IsFinal bool
}

// MayEnd says whether waiting could end it.
func (s Symptom) MayEnd() bool { return s.Slow && !s.IsFinal }

func (s Symptom) String() string {
	if s.Summary == "" {
		return s.Evidence
	}
	return s.Summary + ": " + s.Evidence
}

// Rules has each rule. Of several that fire at one checkpoint, the first is the likeliest cause.
var Rules = []*Rule{
	Panic, Exit, CreatesInDeletion, Storm, Duplicate, Renamed, CRDRefused, CallRefused,
	CreatePending, Stops, NotTried, NotReady, NotUpdated, NotDeleted, Stuck,
	Missing, SecondCreate, Differs, Leak, UsageLeft, KeepsChanging,
	BreaksPolicy, NotReleased, ConfigNotHeld, NamesakeHolds,
	NotImported, ImportChanges, Unreadable, FieldLost, UpgradeChanges,
	EditIgnored, Mistaken, DriftStays, NotRemade, Exposed, SecretIgnored, ConnectionChanges,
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
	if last < 0 {
		return nil
	}
	for _, rule := range Rules {
		s := rule.find(h, h.Checkpoints[last])
		if s == nil {
			continue
		}
		s.Rule = rule
		s.Checkpoint = last
		found = append(found, *s)
		if rule.Blocks {
			break
		}
	}
	return found
}

// AlwaysWrong returns the symptoms that need no checkpoint, up to the history's end. Each has the
// index of the checkpoint that would have come next.
func AlwaysWrong(h history.History) (found []Symptom) {
	for _, rule := range Rules {
		if !rule.Always {
			continue
		}
		if s := rule.find(h, history.Checkpoint{Seconds: math.Inf(1)}); s != nil {
			s.Rule = rule
			s.Checkpoint = len(h.Checkpoints)
			found = append(found, *s)
		}
	}
	return found
}

// Symptoms returns those of a whole run.
func Symptoms(h history.History) []Symptom { return Between(h, 0, len(h.Checkpoints), true) }

// Between returns the symptoms at the checkpoints from one index and before another, and with
// toEnd those that come after the last. One that is permanent counts only where it first shows.
// After one that blocks, only what is always wrong counts.
func Between(h history.History, from, to int, toEnd bool) (found []Symptom) {
	hasShown := map[*Rule]bool{}
	if from > 0 {
		for _, s := range Latest(h.Until(from - 1)) {
			hasShown[s.Rule] = s.Permanent
		}
	}
	add := func(symptoms []Symptom) {
		isBlocked := Blocked(found)
		for _, s := range symptoms {
			if !hasShown[s.Rule] && (s.Always || !isBlocked) {
				found = append(found, s)
				hasShown[s.Rule] = s.Permanent
			}
		}
	}
	for i := from; i < to; i++ {
		add(Latest(h.Until(i)))
	}
	if toEnd {
		add(AlwaysWrong(h))
	}
	return found
}

// Blocked says whether one of some symptoms leaves the rest of its run without meaning.
func Blocked(symptoms []Symptom) bool {
	return slices.ContainsFunc(symptoms, func(s Symptom) bool { return s.Blocks })
}
