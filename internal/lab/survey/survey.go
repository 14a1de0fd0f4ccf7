// Package survey plays each of a provider's examples once, with no fault. Each resource has a
// clean run of repro check to itself, and the same rules judge it. This package only orders
// those runs: a resource starts once what it needs is Ready, and is deleted once its users have gone.
package survey

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"sync"

	kerrors "k8s.io/apimachinery/pkg/api/errors"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/check"
	"github.com/provider-repro/provider-repro/internal/lab/conversion"
	"github.com/provider-repro/provider-repro/internal/lab/examples"
	"github.com/provider-repro/provider-repro/internal/lab/judge"
	"github.com/provider-repro/provider-repro/internal/lab/plane"
	"github.com/provider-repro/provider-repro/internal/lab/play"
	"github.com/provider-repro/provider-repro/internal/text"
)

// A Survey is one `repro survey`.
type Survey struct {
	Subjects []*examples.Subject
	// Shared are the objects that the examples need and that no one run makes.
	Shared []*kube.Object
	Broken []examples.Broken
	// Cluster has no inventory, since an inventory's lines cannot be told apart by run. Inventory lists what is left.
	Cluster   *play.Cluster
	Inventory *play.Inventory
	// CRDs are the provider's. With OlderCRDs, there is the result upgrade too.
	CRDs, OlderCRDs []*kube.Object
	Say             func(string)
	OnProgress      func(Progress)
	// Left names what is still in the cloud afterwards.
	Left []string

	mu       sync.Mutex
	progress Progress
	waits    check.Waits
	// stop ends the survey early, and stopped says why.
	stop    context.CancelFunc
	stopped error
}

// Progress counts the resources.
type Progress struct{ Total, Ready, Done int }

func (s *Survey) count(change func(*Progress)) {
	s.mu.Lock()
	defer s.mu.Unlock()
	change(&s.progress)
	s.OnProgress(s.progress)
}

// stopFor ends the survey if there is an error.
func (s *Survey) stopFor(err error) {
	if err == nil {
		return
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.stopped = cmp.Or(s.stopped, err)
	s.stop()
}

// Run returns a row for each resource. If ctx ends, it returns what it has.
func (s *Survey) Run(ctx context.Context) (rows []Row, err error) {
	for _, o := range s.Shared {
		o = o.DeepCopy()
		o.SetResourceVersion("")
		if err := s.Cluster.Client.Create(ctx, o); client.IgnoreAlreadyExists(err) != nil {
			s.Say(fmt.Sprintf("The API server does not take %s (%s), so what needs it will fail",
				kube.KeyOf(o), kerrors.ReasonForError(err)))
		}
	}
	ctx, s.stop = context.WithCancel(ctx)
	defer s.stop()
	s.protect(ctx)
	stopTelling := s.waits.Tell(ctx, s.Say)
	var older, runs map[*examples.Subject]*run
	if s.OlderCRDs != nil {
		s.Say("First the older provider makes the resources, and is upgraded")
		older, err = s.play(ctx, true)
	}
	if err == nil && ctx.Err() == nil {
		runs, err = s.play(ctx, false)
	}
	for _, line := range stopTelling() {
		s.Say("It was waiting for " + line)
	}
	for _, subject := range s.Subjects {
		r := cmp.Or(runs[subject], &run{results: map[string]Result{}})
		r.fill(judge.Unknown, "the survey was stopped before this")
		if delete(r.results, Upgrade); s.OlderCRDs != nil {
			r.results[Upgrade] = s.upgradeOf(subject, older[subject])
		}
		for _, e := range subject.Written {
			rows = append(rows, Row{e.File, e.GetAPIVersion(), e.GetKind(), subject.Given.Name, maps.Clone(r.results)})
		}
	}
	rows = append(rows, s.otherRows()...)
	slices.SortStableFunc(rows, func(a, b Row) int { return cmp.Compare(a.File, b.File) })
	return rows, cmp.Or(s.stopped, err)
}

// upgradeOf sums up a resource's run on the older provider.
func (s *Survey) upgradeOf(subject *examples.Subject, r *run) Result {
	if found := conversion.Lacks(subject.Resource, s.OlderCRDs, s.CRDs); len(found) > 0 {
		return Result{Verdict: judge.Fail, Reason: found[0].Evidence, Cause: subject.Given.Kind + found[0].Cause}
	}
	if r == nil {
		r = &run{results: map[string]Result{}}
	}
	r.fill(judge.Unknown, "the survey was stopped before this")
	for _, name := range []string{Applies, Ready} {
		if result := r.results[name]; result.Verdict == judge.Fail || result.Verdict == judge.Skipped {
			return Result{Verdict: judge.Skipped, Reason: "it does not work on the older provider: " + result.Reason}
		} else if result.Verdict == judge.Unknown {
			return result
		}
	}
	if r.results[Upgrade].Verdict == judge.Pass && r.results[Delete].Verdict == judge.Fail {
		return r.results[Delete]
	}
	return r.results[Upgrade]
}

// otherRows has one for each file of manifests that cannot be read, and one for an exit of the provider.
func (s *Survey) otherRows() (rows []Row) {
	add := func(row Row, name, reason string) {
		r := run{results: map[string]Result{name: {Verdict: judge.Fail, Reason: reason}}}
		if r.fill(judge.Skipped, "this is no resource"); s.OlderCRDs == nil {
			delete(r.results, Upgrade)
		}
		row.Results = r.results
		rows = append(rows, row)
	}
	for _, file := range s.Broken {
		if file.Manifests {
			add(Row{File: file.File}, Applies, file.Err.Error())
		}
	}
	exits := slices.DeleteFunc(slices.Clone(s.Cluster.Plane.Provider.Exits()), func(e plane.Exit) bool { return e.Killed })
	if len(exits) > 0 {
		panics, _ := s.Cluster.Plane.Provider.Panics() // The end of its log is there in any case.
		log := exits[0].Log
		if i := slices.IndexFunc(panics, func(p plane.Panic) bool { return p.Fatal }); i >= 0 {
			log = panics[i].Line + "\n" + log
		}
		add(Row{Kind: "Provider"}, Ready, fmt.Sprintf(
			"the provider has ended by itself %s, which can fail other results too. "+
				"It first ended with %s, and its log ends:\n%s",
			text.Count(len(exits), "time"), exits[0].Status, log))
	}
	return rows
}
