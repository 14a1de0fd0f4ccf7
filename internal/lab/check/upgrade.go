package check

import (
	"context"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/conversion"
	"github.com/provider-repro/provider-repro/internal/lab/examples"
	"github.com/provider-repro/provider-repro/internal/lab/judge"
	"github.com/provider-repro/provider-repro/internal/lab/scenario"
	"github.com/provider-repro/provider-repro/internal/text"
)

// checkUpgrade first says what the CRDs alone show. It then plays the resources that the new provider can serve.
func (s *Session) checkUpgrade(ctx context.Context) error {
	playable := s.Examples
	for _, o := range s.Examples.Objects {
		for _, found := range conversion.Lacks(o, s.OlderCRDs, s.CRDs) {
			s.Say("From the CRDs alone: " + examples.WithoutRun(found.Evidence, examples.Run))
			if s.reportWithoutRun(Upgrade, s.Examples.Given(kube.KeyOf(o)), found); found.Cause == conversion.VersionGone {
				playable = playable.Without(o)
			}
		}
	}
	if len(playable.Resources()) == 0 ||
		len(playable.WithRole(crossplane.Config)) < len(s.Examples.WithRole(crossplane.Config)) {
		s.note([]string{Upgrade}, judge.Unknown, nil, "nothing was played, since the manifests need a version that has gone")
		return nil
	}
	parts, err := s.playCleanRuns(ctx, playable, true)
	if err != nil || ctx.Err() != nil {
		return err
	}
	for _, p := range parts {
		for i := range p.model.Resources {
			p.model.Resources[i].Fields = nil // A new provider may well observe more, or otherwise.
		}
	}
	return s.playPlans(ctx, parts, []string{Upgrade})
}

// upgradePlans upgrades the provider under Ready resources, and in the middle of a create and of a deletion.
func (w planner) upgradePlans() []*plan {
	p := w.whenReady(Upgrade, "upgraded the provider under Ready resources")
	w.upgradeAtRest(p)
	w.delete(p)
	// What comes later in a phase only ends a wait, such as that for the grace period.
	const early = 15 * time.Second
	w.upgrades = true
	plans := w.under(Upgrade, []faultKind{
		{"upgraded the provider before %s", scenario.Intercept{Hold: "before"}},
		{"upgraded the provider after %s", scenario.Intercept{Hold: "after"}},
	}, slices.DeleteFunc(slices.Concat(w.model.writes, w.model.changes),
		func(f fault) bool { return w.model.comesIn[f] > early }))
	p.lead = w.model.took[create] + moment
	return append(plans, p)
}

func (w planner) upgradeAtRest(p *plan) {
	p.add(w.reconcile()...)
	w.watchAtRest(p, scenario.Steady) // This shows whether it updates at each reconcile anyway.
	p.checkpoint(scenario.Idle, 0, 0)
	p.add(scenario.Step{Upgrade: "provider"})
	p.add(slices.Repeat(w.reconcile(), 2)...)
	p.checkpoint(scenario.Upgraded, moment, 0)
}

// excuseByRestart excuses an upgrade in the middle of a request, if a mere restart of the older
// provider at that point ends as badly.
func (s *Session) excuseByRestart(ctx context.Context, attempts []*attempt) error {
	var controls []*plan
	of := map[*plan]*attempt{}
	for _, a := range attempts {
		switch symptom := a.assess().symptom; {
		case a.check != Upgrade || !a.fault.kills() || symptom == nil || symptom.Fatal:
		case symptom.Verdict == judge.Pass:
			a.excuse = "an upgrade in the middle of a create stops at create-pending, as upstream has designed for a restart"
		case symptom.Rule != judge.CRDRefused:
			control := a.part.own(a.part.life(Upgrade, a.does, a.fault))[0]
			control.lead, of[control], controls = a.lead, a, append(controls, control)
		}
	}
	if len(controls) == 0 {
		return nil
	}
	s.Say("Playing " + text.Count(len(controls), "plan") + " with a restart of the older provider in place of the upgrade")
	played, _, err := s.search(ctx, controls)
	for _, a := range of {
		if slices.ContainsFunc(played, func(control *attempt) bool { return control.excuses(a, of[control.plan] == a) }) {
			a.excuse = "an upgrade in the middle of a request can end as badly as a restart of the older provider does, " +
				"which the check crash finds: " + a.assess().symptom.Summary
		}
	}
	return err
}

// excuses says whether a restart has ended as an upgrade did, under the upgrade's own fault or at the same point.
// One fault can stop a provider at different points. For example, the runtime protects a usage only
// once that is in its cache, which can be before the create or after it.
func (a *attempt) excuses(upgrade *attempt, sameFault bool) bool {
	symptom, point := a.assess().symptom, a.stopPoint()
	return symptom != nil && symptom.Rule == upgrade.assess().symptom.Rule &&
		(sameFault || a.part == upgrade.part && point != "" && point == upgrade.stopPoint())
}

// stopPoint says how far each resource had come when the provider was stopped in a write, or else is empty.
func (a *attempt) stopPoint() string {
	h := a.History
	if len(h.Kills) == 0 || a.fault.Call != "" {
		return ""
	}
	point, stop := string(a.fault.phase), h.Kills[0]
	for _, r := range h.Expected.Resources {
		writes, ids := 0, map[string]string{}
		for _, w := range h.Writes {
			applied := w.Code == http.StatusOK || w.Fault != "" && a.fault.Hold == "after"
			if !applied || w.Seconds > stop || !w.IsTo(r.Object) {
				continue
			}
			if maps.Copy(ids, w.IDs); !strings.HasSuffix(w.Resource, "/status") {
				writes++
			}
		}
		point += fmt.Sprintf("; %d writes, IDs in %q, %d creates, %d deletes", writes, slices.Sorted(maps.Keys(ids)),
			h.Count("create", r.Object, stop), h.Count("delete", r.Object, stop))
	}
	return point
}

// checkConversion tries each kind of the examples that is served in several versions.
func (s *Session) checkConversion(ctx context.Context) error {
	if err := s.Cluster.Use(ctx, false); err != nil {
		return err
	}
	start, result := time.Now(), s.results[Conversion]
	defer func() { result.Seconds = time.Since(start).Round(time.Second).Seconds() }()
	tester := conversion.Tester{Client: s.Cluster.Client, CRDs: s.CRDs}
	for _, o := range slices.Concat(s.Examples.WithRole(crossplane.Config), s.Examples.Resources()) {
		key := s.Examples.Given(kube.KeyOf(o))
		outcome, err := tester.Try(ctx, o)
		if err != nil {
			return err
		}
		result.Plans += outcome.Trips
		for _, found := range outcome.Findings {
			s.reportWithoutRun(Conversion, key, found)
		}
		for _, why := range outcome.Untried {
			result.note(judge.Unknown, []kube.Key{key}, examples.WithoutRun(why, examples.Run))
		}
		if outcome.OneVersion && s.Examples.RoleOf(o) == crossplane.Managed {
			result.note(judge.Skipped, []kube.Key{key}, o.GetKind()+" is served in one version")
		}
	}
	return nil
}
