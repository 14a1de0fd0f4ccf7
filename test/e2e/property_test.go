package e2e

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/names"
	"github.com/provider-repro/provider-repro/test/rig"
)

var seed = flag.Uint64("seed", 1, "The seed of the property tests.")

// A player is one resource, and what has been done to it.
type player struct {
	tenant   rig.Tenant
	resource rig.Handle
	tag      string
	deleted  bool
	history  []string

	// lied: a fault that is known to leak was set. cut: a restart came before the
	// resource had been seen healthy, or while it may have been making a duplicate.
	lied, settled, cut bool
}

func (p *player) move(random *rand.Rand) {
	pick := func(options ...string) string { return options[random.IntN(len(options))] }
	var move string
	switch n := random.IntN(10); {
	case n < 5:
		operation := pick("connect", "observe", "create", "update", "delete")
		fault := pick("outcome: Fail", "outcome: Fail, times: 2",
			"outcome: Hang", "delay: 300ms", "outcome: Fail, delay: 100ms")
		switch writes := operation != "connect" && operation != "observe"; {
		case n == 0 && operation == "observe":
			fault, p.lied = "outcome: NotFound, times: 1", true
		case n == 0 && writes:
			fault, p.lied = "outcome: Ignore, times: 1", p.lied || operation == "delete"
		case n == 1 && writes:
			fault += ", when: AfterApply"
		}
		p.tenant.Config.Patch("{spec: {faults: {" + operation + ": null}}}")
		move = "{faults: {" + operation + ": {" + fault + "}}}"
		p.tenant.Set(move)
	case n < 7:
		move = pick("{faults: null}", "{asyncCondition: ReconcilePending}", "{asyncCondition: Stock}",
			"{track: Fixed}", "{usageFinalizer: true}", "{usageFinalizer: false}")
		p.tenant.Set(move)
	case n < 9 && !p.deleted && p.tenant.Kind.HasTags():
		p.tag = fmt.Sprint("v", len(p.history))
		move = "tag " + p.tag
		p.resource.SetTag(p.tag)
	case n == 9:
		move, p.deleted = "delete", true
		p.resource.Delete()
	}
	p.history = append(p.history, move)
	p.settled = p.settled || crossplane.Healthy(p.resource.Now())
}

// check waits for the end state, and allows a stall or leak only with its cause.
func (p *player) check(t *testing.T) (outcome string) {
	t.Helper()
	pending := func(o *kube.Object) bool {
		return strings.Contains(kube.ConditionOf(o, "Synced").Message, "cannot determine creation result")
	}
	var orphans int
	o := p.resource.Await(fmt.Sprint("converged after ", p.history), func(o *kube.Object) bool {
		externals := p.resource.Externals()
		own := slices.IndexFunc(externals, func(e rig.Handle) bool {
			return kube.Annotation(e.Object, names.IDAnnotation) == kube.Annotation(o, crossplane.ExternalName)
		})
		if orphans = len(externals); own >= 0 {
			orphans--
		}
		if pending(o) || p.deleted {
			return pending(o) || o == nil
		}
		return crossplane.Healthy(o) && own >= 0 &&
			(p.tag == "" || kube.String(externals[own].Object, "data", "tags") == `{"k":"`+p.tag+`"}`)
	})
	switch {
	case pending(o) && p.cut:
		return "create-pending"
	case pending(o):
		t.Errorf("%s is create-pending with no restart during its create: %q", p.tenant.Kind, p.history)
	case orphans > 0 && p.lied:
		return "leak by a lying backend"
	case orphans > 0 && p.cut:
		return "duplicate-after-restart"
	case orphans > 0:
		t.Errorf("%s leaked %d external resources with no known cause: %q", p.tenant.Kind, orphans, p.history)
	}
	return "converged"
}

func TestEveryResourceConverges(t *testing.T) {
	t.Parallel()
	const rounds = 9
	// Only the poll follows an ignored update, or a slow async failure.
	r := rig.Private(t, "--max-reconcile-rate=100", "--poll=10s")
	random := rand.New(rand.NewPCG(*seed, 0))
	var players []*player
	for round := range rounds {
		for _, p := range players {
			p.move(random)
		}
		restarts := round == 2 || round == 5
		for i := range 3 {
			p := &player{tenant: r.Tenant(t, rig.Kinds[random.IntN(len(rig.Kinds))], "{}")}
			if fault := random.IntN(6); fault < 3 || (restarts && i == 0) {
				if restarts && i == 0 {
					fault = 1 // The worst moment for a restart.
				}
				p.history = []string{
					[]string{"outcome: Hang", "outcome: Hang, when: AfterApply", "outcome: Fail, when: AfterApply"}[fault],
				}
				p.tenant.Set("{faults: {create: {" + p.history[0] + "}}}")
			}
			p.resource = p.tenant.Add()
			if len(p.history) > 0 {
				p.resource.AwaitFirings("create", 1)
			}
			players = append(players, p)
		}
		if restarts {
			for _, p := range players {
				p.cut, p.history = p.cut || !p.settled || p.lied, append(p.history, "restart")
			}
			r.Restart(t)
		}
	}
	outcomes := map[string]int{}
	for _, p := range players {
		p.tenant.Set("{faults: null}")
	}
	for _, p := range players {
		outcomes[p.check(t)]++
	}
	t.Logf("seed %d: %v", *seed, outcomes)
	if outcomes["converged"] < len(players)/2 {
		t.Errorf("the exceptions excuse too many: %v", outcomes)
	}
}
