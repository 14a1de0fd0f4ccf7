package survey

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/cluster"
	"github.com/provider-repro/provider-repro/internal/lab/conclusion"
	"github.com/provider-repro/provider-repro/internal/lab/examples"
	"github.com/provider-repro/provider-repro/internal/lab/history"
	"github.com/provider-repro/provider-repro/internal/lab/judge"
	"github.com/provider-repro/provider-repro/internal/lab/leftover"
	"github.com/provider-repro/provider-repro/internal/lab/plan"
	"github.com/provider-repro/provider-repro/internal/lab/scenario"
	"github.com/provider-repro/provider-repro/internal/lab/schedule"
	"github.com/provider-repro/provider-repro/internal/text"
)

// A pass plays each resource once, in one account, with one restart or one upgrade for each batch.
type pass struct {
	*Survey
	// Subjects are those of the survey's that have this turn.
	Subjects []*examples.Subject

	older   bool
	account string
	runs    map[*examples.Subject]*run
	stop    *schedule.SharedStop
	// starting is held for the pause between two starts.
	starting sync.Mutex
	// leftovers are what the runs have created, and have not seen to go.
	leftovers []leftover.Entry
	// The inventory had these lines before the pass, and these new ones while each resource was at rest.
	linesBefore, linesAtRest []string
}

// A run is one resource's part in a pass.
type run struct {
	*examples.Subject
	neighbourhood
	users   []*run
	applies conclusion.Result
	// skipped says why it is not played, if it is not. Else it has a life, or has found something existing.
	skipped  string
	life     *life
	existing []history.Existing

	// decided is closed once it is known whether its users can go on. If not, blocker names the resource to blame.
	decided, done chan struct{}
	decideOnce    sync.Once
	blocker       string
	// isForeign says that what it names in the cloud is not the survey's own.
	isForeign bool
	// leave says that the shared stop need not wait for it.
	leave func()
}

func (r *run) decide(blocker string) {
	r.decideOnce.Do(func() {
		r.blocker = blocker
		close(r.decided)
	})
}

func (s *Survey) play(ctx context.Context, turn []*examples.Subject, older bool) (map[*examples.Subject]*run, error) {
	if err := s.Cluster.Use(ctx, older); err != nil {
		return nil, err
	}
	p := &pass{
		Survey: s, Subjects: turn, older: older, account: cluster.NewAccount(), runs: map[*examples.Subject]*run{},
	}
	if s.Cluster.Cloud.HasAccounts() {
		s.Say("The account is " + p.account)
	}
	var err error
	if p.linesBefore, err = p.newLines(ctx); err != nil {
		return nil, err
	}
	p.prepare(ctx)
	s.count(func(progress *Progress) { *progress = Progress{Total: len(p.Subjects)} })
	playErr := p.playInBatches(ctx)
	left, err := p.listAtEnd(ctx)
	s.Left = slices.Concat(s.Left, left, leftover.NotIn(left, p.leftovers))
	return p.runs, errors.Join(playErr, err)
}

// prepare finds out which resources the API server takes, and which of them use each other.
func (p *pass) prepare(ctx context.Context) {
	refused := 0
	for _, subject := range p.Subjects {
		r := &run{
			Subject: subject,
			applies: apiServer(p.Cluster.Client).applies(ctx, subject),
			decided: make(chan struct{}),
			done:    make(chan struct{}),
			leave:   sync.OnceFunc(func() { p.stop.Leave() }),
		}
		p.runs[subject] = r
		if r.applies.Verdict == judge.Fail && !p.older {
			refused++
			p.Say(fmt.Sprintf("%s: %s: %s", subject.Written[0].File, subject.Given, r.applies.Reason))
		}
	}
	playing := "Playing " + text.Count(len(p.Subjects)-refused, "resource")
	if refused > 0 {
		playing += fmt.Sprintf("; %d more cannot be applied", refused)
	}
	p.Say(playing)
	for _, r := range p.runs {
		for _, needed := range slices.Concat(r.Needs, r.After) {
			p.runs[needed].users = append(p.runs[needed].users, r)
		}
	}
	p.findNeighbours()
}

func (s *Survey) plannerOn(subject *examples.Subject, older bool) plan.Planner {
	setting := s.setting()
	setting.Older = older
	return plan.Planner{Examples: subject.Examples, Setting: setting}
}

func (p *pass) plannerFor(subject *examples.Subject) plan.Planner {
	return p.plannerOn(subject, p.older)
}

func await(ctx context.Context, c <-chan struct{}) {
	select {
	case <-c:
	case <-ctx.Done():
	}
}

// follow takes one resource from the wait for what it needs to its end.
func (p *pass) follow(ctx context.Context, r *run) {
	r.hasStarted.Store(true)
	defer func() {
		r.tried.reach()
		r.tested.reach()
		r.decide(r.Given.String() + " in " + r.Written[0].File)
		r.leave()
		close(r.done)
		p.count(func(progress *Progress) { progress.Done++ })
	}()
	r.skipped = r.whyNotPlayable()
	if r.skipped == "" {
		r.skipped = p.awaitNeeds(ctx, r)
	}
	if r.skipped != "" || ctx.Err() != nil {
		return
	}
	r.existing = p.lookForExisting(ctx, r)
	if len(r.existing) == 0 {
		p.playLife(ctx, r)
	}
	if p.mayHaveLackedNeighbour(ctx, r) {
		p.playLife(ctx, r)
	}
	select {
	case <-r.decided: // Its users have gone on, and may be reading this.
	default:
		r.isForeign = len(r.existing) > 0
	}
}

func (r *run) whyNotPlayable() string {
	switch {
	case r.applies.Verdict == judge.Skipped:
		return r.applies.Reason
	case r.applies.Verdict != judge.Pass:
		return "it could not be applied"
	case crossplane.PausedByAnnotation(r.Resource):
		return strings.TrimSuffix("it is paused; "+examples.Hooks(r.Resource), "; ")
	case r.Risk != "":
		r.isForeign = true
		return r.Risk + ". " + examples.RiskAdvice
	}
	return ""
}

// awaitNeeds says why a resource cannot be played, if one that it needs is to blame.
func (p *pass) awaitNeeds(ctx context.Context, r *run) string {
	for _, needed := range slices.Concat(r.Needs, r.After) {
		other := p.runs[needed]
		await(ctx, other.decided)
		switch {
		case ctx.Err() != nil:
			return ""
		case other.blocker != "" && other.isForeign:
			r.isForeign = true
			r.decide(other.blocker)
			return "it needs " + other.blocker + ", which the survey must not touch"
		case other.blocker != "" && slices.Contains(r.Needs, needed):
			r.decide(other.blocker)
			return "it waits on " + other.blocker + ", which is not Ready"
		}
	}
	return ""
}

// afterCreate lets the users of a resource go on. One that is Ready serves them, even if it is not Synced.
func (p *pass) afterCreate(r *run, h history.History) {
	p.campaign.StopIfBypassed(h)
	o := h.Last(scenario.Ready).Get(kube.KeyOf(r.Resource))
	isReady := !judge.Blocked(judge.Latest(h)) || kube.ConditionOf(o, "Ready").Status == "True"
	r.noteCreate(isReady)
	if isReady {
		r.decide("")
		p.count(func(progress *Progress) { progress.Ready++ })
	}
}

// before keeps a resource until its neighbours have been tested, and its users have gone.
func (p *pass) before(ctx context.Context, r *run, stage *plan.Plan) {
	if stage != r.life.stages.Delete && stage != r.life.stages.GiveUp {
		return
	}
	select {
	case <-r.decided:
		r.leave() // The others may be waiting for the restart.
		r.awaitNeighbours(ctx)
		r.awaitUsers(ctx)
	default: // It has not become Ready, so it has no user.
	}
}

func (r *run) awaitUsers(ctx context.Context) {
	for _, user := range r.users {
		await(ctx, user.done)
	}
}
