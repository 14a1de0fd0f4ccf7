package play

import (
	"context"
	"time"

	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/cluster"
	"github.com/provider-repro/provider-repro/internal/lab/history"
	"github.com/provider-repro/provider-repro/internal/lab/leftover"
	"github.com/provider-repro/provider-repro/internal/lab/permit"
	"github.com/provider-repro/provider-repro/internal/lab/scenario"
)

// Options of a run. The zero value works for a scenario with no checkpoint and no rule.
type Options struct {
	scenario.Values
	Allowed permit.Allowed
	Referee Referee
	// Resources is how many copies of its first resource a scenario that scales makes.
	Resources int
	// Rates turns on the steps that measure request rates.
	Rates bool
	// ListWrites puts the provider's writes in the result.
	ListWrites bool
	// Account, if set, is the value of ${Account}. Else the run gets one of its own.
	Account string
	// Patience bounds each wait. The default outlasts upstream's longest backoff.
	Patience time.Duration
	// CleanUpLimit, if set, bounds the wait for a foreign provider to delete a resource that shows an error.
	CleanUpLimit time.Duration

	// Conduct, if set, picks which steps of the act provoke are taken, and when.
	Conduct func(context.Context, Run) error
	// AfterCheckpoint, if set, says whether the steps go on. Else they do unless the referee finds them blocked.
	AfterCheckpoint func(history.History) (goOn bool)
	// StopProvider, if set, is called in place of the cluster's.
	StopProvider func(ctx context.Context, upgrade bool) cluster.Stop
	// Hold, if set, is called in the remedy's place, with the remedy as kubectl commands.
	Hold func(remedy []string)

	// OnStart, if set, is given a function that returns the run's resources as they are then.
	OnStart func(resources func() []*kube.Object)
	// OnEvent, if set, is told of each line of the timeline as it happens.
	OnEvent func(history.Event)
	// OnWrong, if set, is told once of each thing that is always wrong, as soon as it is seen.
	OnWrong func(rule, symptom string)
	// OnEnd, if set, is told when the steps have ended, before the clean-up.
	OnEnd func()
}

// A Run is one that is under way.
type Run interface {
	// Take takes the steps of the act provoke from one index, and before another. A checkpoint can end them early.
	Take(ctx context.Context, from, to int) error
	// History returns the run's, so far.
	History() history.History
}

// A Referee tells a player what to wait for, so that the player need know no rule.
type Referee interface {
	// Knows returns an error unless there is a rule with this name.
	Knows(rule string) error
	// FirstSymptom names the one at the last checkpoint, if there is one, and says whether waiting could end it.
	FirstSymptom(history.History) (rule string, mayEnd bool)
	// Blocked says whether the last checkpoint leaves the rest of the run without meaning.
	Blocked(history.History) bool
	// Symptoms names those at the last checkpoint that another try could end otherwise.
	Symptoms(history.History) []string
	// AlwaysWrong describes each thing that is wrong at any moment, by its rule's name, and says whether to stop the run.
	AlwaysWrong(history.History) (byRule map[string]string, stop bool)
	// DeletionIsFutile says whether to wait no longer for a deleted resource.
	DeletionIsFutile(h history.History, resource kube.Key) bool
	// AfterDeletion says what has been shown of a deleted resource's external resource.
	AfterDeletion(h history.History, resource kube.Key) leftover.Proof
	// Decide says whether a rule finds its symptom.
	Decide(h history.History, rule string) history.Ruling
}
