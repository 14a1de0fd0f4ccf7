// Package survey plays each of a provider's examples once, with no fault. It has the planner,
// the rules and the conclusion of repro check. This package only orders the resources'
// runs: a resource starts once what it needs is Ready, and is deleted once its users have gone.
package survey

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"sync"

	kerrors "k8s.io/apimachinery/pkg/api/errors"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/campaign"
	"github.com/provider-repro/provider-repro/internal/lab/cluster"
	"github.com/provider-repro/provider-repro/internal/lab/examples"
	"github.com/provider-repro/provider-repro/internal/lab/plan"
)

// A Survey is one `repro survey`.
type Survey struct {
	Subjects []*examples.Subject
	// Shared are the objects that the examples need and that no one run makes.
	Shared []*kube.Object
	Broken []examples.Broken
	// Cluster has no inventory, since an inventory's lines cannot be told apart by run. Inventory lists what is left.
	Cluster   *cluster.Cluster
	Inventory *cluster.Inventory
	// CRDs are the provider's. With OlderCRDs, there is the result upgrade too.
	CRDs, OlderCRDs []*kube.Object
	Say             func(string)
	OnProgress      func(Progress)
	// Left names what is still in the cloud afterwards.
	Left []string

	exemptions map[*examples.Subject]examples.Exemptions

	mu       sync.Mutex
	progress Progress
	campaign *campaign.Campaign
	pace     plan.Pace
}

// Progress counts the resources.
type Progress struct{ Total, Ready, Done int }

func (s *Survey) count(change func(*Progress)) {
	s.mu.Lock()
	defer s.mu.Unlock()
	change(&s.progress)
	s.OnProgress(s.progress)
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
	s.campaign, ctx = campaign.Start(ctx, s.Cluster, s.Say)
	s.exemptions = examples.FollowFiles(s.Subjects, s.Cluster.RealCloud && s.Cluster.Cloud == nil)
	s.protect(ctx)
	if !s.Cluster.Adopt {
		examples.RenameLoneRivals(s.Subjects)
	}
	var older, runs map[*examples.Subject]*run
	if s.OlderCRDs != nil {
		s.Say("First the older provider makes the resources, and is upgraded")
		older, err = s.playInTurns(ctx, true)
	}
	if err == nil && ctx.Err() == nil {
		runs, err = s.playInTurns(ctx, false)
	}
	waitingFor, stopped := s.campaign.End()
	for _, line := range waitingFor {
		s.Say("It was waiting for " + line)
	}
	rows = s.rows(runs, older)
	if reason := s.providerFailure(runs, older); reason != "" {
		rows = slices.Insert(rows, 0, s.withFailure(Row{Kind: "Provider"}, plan.Ready, reason))
	}
	return rows, cmp.Or(stopped, err)
}
