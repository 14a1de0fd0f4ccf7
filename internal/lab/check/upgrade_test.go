package check

import (
	"testing"

	"github.com/provider-repro/provider-repro/internal/lab/history"
	"github.com/provider-repro/provider-repro/internal/lab/scenario"
)

func TestARestartExcusesAnUpgradeOnlyAtTheSamePoint(t *testing.T) {
	const (
		thing   = "{group: a.org, kind: Thing, name: a}"
		stored  = "{group: a.org, name: a, resource: things, code: 200}, "
		held    = "{group: a.org, name: a, resource: things, fault: held, ended: 6, ids: {id: x}}"
		usage   = "{name: uid, owner: a, resource: usages, fault: held, ended: 6}"
		status  = "{group: a.org, name: a, resource: things/status, code: 200"
		created = "{verb: create, object: " + thing + "}"
	)
	before, shared := fault{phase: create, Intercept: scenario.Intercept{Hold: "before"}}, &part{}
	after, call, late := before, before, before
	after.Hold, call.Call, late.phase = "after", "Create", deletion
	played := func(f fault, writes, operations, externals string) *attempt {
		a := &attempt{plan: &plan{fault: f, part: shared}}
		a.Verdict, a.History = history.Reproduced, read(t, "intercepts: [{step: {hold: "+f.Hold+"}}], kills: [5], "+
			"expected: {externals: 1, resources: [{object: "+thing+"}]}, writes: ["+writes+"], operations: ["+operations+"], "+
			"checkpoints: [{name: updated, seconds: 9, cloud: {externals: ["+externals+"]}}]")
		return a
	}
	upgrade := played(before, stored+usage, created, "a, b")
	for name, c := range map[string]struct {
		control         *attempt
		sameFault, want bool
	}{
		"the same fault":          {played(before, usage, "", "a, b"), true, true},
		"the same fault, no harm": {played(before, stored+usage, created, "a"), true, false},
		"the same point":          {played(before, stored+held, created, "a, b"), false, true},
		"the same point, no harm": {played(before, stored+held, created, "a"), false, false},
		"a status with no ID":     {played(before, stored+status+"}, "+held, created, "a, b"), false, true},
		"a status with an ID":     {played(before, stored+status+", ids: {id: x}}, "+held, created, "a, b"), false, false},
		"one write later":         {played(before, stored+stored+held, created, "a, b"), false, false},
		"a held write, applied":   {played(after, stored+held, created, "a, b"), false, false},
		"before the create":       {played(before, stored+held, "", "a, b"), false, false},
		"in a call to the cloud":  {played(call, stored+held, created, "a, b"), false, false},
		"in another phase":        {played(late, stored+held, created, "a, b"), false, false},
	} {
		if got := c.control.excuses(upgrade, c.sameFault); got != c.want {
			t.Errorf("%s gives %t, at %q", name, got, c.control.stopPoint())
		}
	}
}
