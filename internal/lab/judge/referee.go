package judge

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/history"
	"github.com/provider-repro/provider-repro/internal/lab/leftover"
	"github.com/provider-repro/provider-repro/internal/text"
)

// A Referee answers a player's questions about a run that is under way. It is a play.Referee.
type Referee struct{}

// Knows returns an error unless there is a rule with this name.
func (Referee) Knows(rule string) error {
	if Named(rule) != nil {
		return nil
	}
	//nolint:revive // It is a question.
	return fmt.Errorf("there is no rule %q: did you mean %s?", rule, text.Nearest(rule, Names()))
}

// FirstSymptom names the one at the last checkpoint, if there is one, and says whether waiting could end it.
func (Referee) FirstSymptom(h history.History) (rule string, mayEnd bool) {
	symptoms := Latest(h)
	if len(symptoms) == 0 {
		return "", false
	}
	return symptoms[0].Name, symptoms[0].MayEnd()
}

// Blocked says whether the last checkpoint leaves the rest of the run without meaning.
func (Referee) Blocked(h history.History) bool { return Blocked(Latest(h)) }

// Symptoms names those at the last checkpoint that another try could end otherwise.
func (Referee) Symptoms(h history.History) (rules []string) {
	for _, s := range Latest(h) {
		if !s.Permanent {
			rules = append(rules, s.Name)
		}
	}
	return rules
}

// AlwaysWrong describes each thing that is wrong at any moment, by its rule's name, and says whether to stop the run.
func (Referee) AlwaysWrong(h history.History) (byRule map[string]string, stop bool) {
	byRule = map[string]string{}
	for _, s := range AlwaysWrong(h) {
		byRule[s.Name] = s.String()
		stop = stop || s.StopsRun
	}
	return byRule, stop
}

// DeletionIsFutile says whether a resource's deletion only creates, or only panics.
func (Referee) DeletionIsFutile(h history.History, resource kube.Key) bool {
	panics := 0
	for _, p := range h.Panics {
		if p.Object == resource && p.Seconds > h.DeletedAt(resource) {
			panics++
		}
	}
	return panics > 0 && len(h.Panics) >= mostPanics ||
		countCreatesInDeletion(h, resource, math.Inf(1)) >= mostCreatesInDeletion
}

// AfterDeletion says what an import, or the cloud itself, has shown of a deleted resource's external resource.
func (Referee) AfterDeletion(h history.History, resource kube.Key) leftover.Proof {
	switch hasLeaked := hasLeakedAfterDeletion(h, resource); {
	case hasLeaked && isEditedGone(h, resource):
		return leftover.ProvedOriginalLeaked
	case hasLeaked:
		return leftover.ProvedLeaked
	case isProvedGone(h, resource):
		return leftover.ProvedGone
	}
	return leftover.NoProof
}

// Decide says whether a rule finds its symptom in a replay. So the code that found a bug also says
// whether it is still there. It is gone only if nothing else is wrong.
func (Referee) Decide(h history.History, name string) history.Ruling {
	rule := Named(name)
	symptoms := Symptoms(h)
	if i := slices.IndexFunc(symptoms, func(s Symptom) bool { return s.Rule == rule }); i >= 0 {
		return reproduced(h, symptoms[i])
	}
	if len(symptoms) > 0 {
		return otherSymptom(symptoms[0])
	}
	switch injection := InjectionOf(h); {
	case len(h.Checkpoints) == 0 && !rule.Always:
		return history.Ruling{Verdict: history.Error, Reason: "a rule needs a checkpoint before it"}
	case rule.NeedsCloud && h.Expected.Externals > 0 && h.Checkpoints[0].Cloud == nil:
		return history.Ruling{
			Verdict: history.Skipped, Reason: "its verdict depends on the external resources, which need --inventory",
		}
	case injection == NoWrite: // A fix may have done away with that write.
		return history.Ruling{Verdict: history.NotReproduced, Reason: injection.String()}
	case injection != Injected:
		return history.Ruling{Verdict: history.Error, Reason: injection.String()}
	}
	return history.Ruling{Verdict: history.NotReproduced, Reason: "the provider behaves as expected"}
}

func reproduced(h history.History, s Symptom) history.Ruling {
	if cause := OutsideCause(h, s); cause != "" {
		return history.Ruling{Verdict: history.Error, Reason: cause}
	}
	ruling := history.Ruling{Verdict: history.Reproduced, Reason: s.Evidence, Seconds: math.Inf(1)}
	if s.Checkpoint < len(h.Checkpoints) {
		ruling.Seconds = h.Checkpoints[s.Checkpoint].Seconds
	}
	return ruling
}

func otherSymptom(s Symptom) history.Ruling {
	switch {
	case s.Verdict == Pass:
		return history.Ruling{Verdict: history.NotReproduced, Reason: strings.ToLower(s.Summary[:1]) + s.Summary[1:]}
	case s.Blocks || s.Summary == "":
		return history.Ruling{
			Verdict: history.Error, Reason: "the steps before the symptom did not end as in a clean run: " + s.Evidence,
		}
	}
	return history.Ruling{Verdict: history.Error, Reason: "the symptom did not show, but another did. " + s.String()}
}
