package conclusion

import (
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/lab/conversion"
	"github.com/provider-repro/provider-repro/internal/lab/judge"
	"github.com/provider-repro/provider-repro/internal/lab/plan"
)

// weighUpgrade first says what the CRDs alone show. It then weighs the plans of the resources that
// the new provider can serve.
func (c *checker) weighUpgrade() {
	checks := []string{plan.Upgrade}
	playable := c.Examples
	for _, o := range c.Examples.Objects {
		for _, found := range conversion.Lacks(o, c.OlderCRDs, c.CRDs) {
			c.reportWithoutRun(plan.Upgrade, o, found)
			if found.Cause == conversion.VersionGone {
				playable = playable.Without(o)
			}
		}
	}
	lacksConfig := len(playable.WithRole(crossplane.Config)) < len(c.Examples.WithRole(crossplane.Config))
	if len(playable.Resources()) == 0 || lacksConfig {
		c.note(plan.Upgrade, gap, nil, "nothing was played, since the manifests need a version that has gone")
		return
	}
	setting := c.Setting
	setting.Older = true
	groups, isDone := c.weighCleanRuns(playable, setting, checks)
	if !isDone {
		c.note(plan.Upgrade, gap, nil, NotPlayed)
		return
	}
	var plans []*plan.Plan
	for _, g := range groups {
		own := c.plansOf(g, checks)
		c.compareWithRestarts(g, own)
		plans = append(plans, own...)
	}
	c.weigh(plans, nil)
}

// compareWithRestarts explains an upgrade in the middle of a request, if a mere restart of the older
// provider at that point ends as badly.
func (c *checker) compareWithRestarts(g plan.Planner, plans []*plan.Plan) {
	var upgrades, restarts []*Attempt
	isDone := true
	for _, p := range plans {
		tries := c.tries(p)
		i := slices.IndexFunc(tries, func(a *Attempt) bool { return len(a.symptoms) > 0 && !a.sawProviderEnd() })
		switch {
		case i < 0 || !p.Fault.Kills() || tries[i].symptoms[0].Rule == judge.CRDRefused:
		case tries[i].symptoms[0].Verdict == judge.Pass:
			c.explained[p.ID] = "in the middle of a create, an upgrade ends as a restart does: " + summaries(tries[i].symptoms)
		default:
			upgrades = append(upgrades, tries[i])
			control := g.RestartControl(p)
			hasEnded := c.demand(control)
			isDone = isDone && hasEnded
			restarts = append(restarts, c.tries(control)...)
			c.mention(control, plan.Upgrade, remark, "a restart of the older provider has shown")
		}
	}
	for _, upgrade := range upgrades {
		c.waiting[upgrade.Plan.ID] = !isDone
		if slices.ContainsFunc(restarts, func(restart *Attempt) bool { return restart.explains(upgrade) }) {
			c.explained[upgrade.Plan.ID] = "an upgrade in the middle of a request can end as badly as a restart " +
				"of the older provider does, which the check crash finds: " + summaries(upgrade.symptoms)
		}
	}
}

// explains says whether a restart has ended as an upgrade did, under the upgrade's own fault or at the same point.
// One fault can stop a provider at different points. For example, the runtime protects a usage only
// once that is in its cache, which can be before the create or after it.
func (a *Attempt) explains(upgrade *Attempt) bool {
	if len(a.symptoms) == 0 || a.symptoms[0].Rule != upgrade.symptoms[0].Rule {
		return false
	}
	return a.Plan.Fault == upgrade.Plan.Fault || a.stopPoint() != "" && a.stopPoint() == upgrade.stopPoint()
}

// stopPoint says how far each resource had come when the provider was stopped in a write, or else is empty.
func (a *Attempt) stopPoint() string {
	h := a.History
	if len(h.Kills) == 0 || a.Plan.Fault.Call != "" {
		return ""
	}
	point, stop := string(a.Plan.Fault.Phase), h.Kills[0]
	for _, r := range h.Expected.Resources {
		writes, ids := 0, map[string]string{}
		for _, w := range h.Writes {
			applied := w.Code == http.StatusOK || w.Fault != "" && a.Plan.Fault.Hold == "after"
			if !applied || w.Seconds > stop || !w.IsTo(r.Object) {
				continue
			}
			maps.Copy(ids, w.IDs)
			if !strings.HasSuffix(w.Resource, "/status") {
				writes++
			}
		}
		point += fmt.Sprintf("; %d writes, IDs in %q, %d creates, %d deletes", writes, slices.Sorted(maps.Keys(ids)),
			h.Count("create", r.Object, stop), h.Count("delete", r.Object, stop))
	}
	return point
}
