package conclusion

import (
	"testing"

	"sigs.k8s.io/yaml"

	"github.com/provider-repro/provider-repro/internal/lab/history"
	"github.com/provider-repro/provider-repro/internal/lab/plan"
	"github.com/provider-repro/provider-repro/internal/lab/scenario"
)

func read(t *testing.T, fields string) (h history.History) {
	t.Helper()
	if err := yaml.UnmarshalStrict([]byte("{"+fields+"}"), &h); err != nil {
		t.Fatalf("%s: %v", fields, err)
	}
	return h
}

func TestARestartExplainsAnUpgradeOnlyAtTheSamePoint(t *testing.T) {
	const (
		thing   = "{group: a.org, kind: Thing, name: a}"
		stored  = "{group: a.org, name: a, resource: things, code: 200}, "
		held    = "{group: a.org, name: a, resource: things, fault: held, ended: 6, ids: {id: x}}"
		usage   = "{name: uid, owner: a, resource: usages, fault: held, ended: 6}"
		status  = "{group: a.org, name: a, resource: things/status, code: 200"
		created = "{verb: create, object: " + thing + "}"
	)
	own := plan.Fault{Phase: plan.Creating, Intercept: scenario.Intercept{Hold: "before"}}
	before := own
	before.Nth = 2
	after, call, late := before, before, before
	after.Hold = "after"
	call.Call = "Create"
	late.Phase = plan.Deleting
	played := func(f plan.Fault, writes, operations, externals string) *Attempt {
		h := read(t, "intercepts: [{step: {hold: "+f.Hold+"}}], kills: [5], "+
			"expected: {externals: 1, resources: [{object: "+thing+"}]}, writes: ["+writes+"], operations: ["+operations+"], "+
			"checkpoints: [{name: updated, seconds: 9, cloud: {externals: ["+externals+"]}}]")
		return NewAttempt(Task{Plan: &plan.Plan{Fault: f}}, Played{History: h, To: 1})
	}
	upgrade := played(own, stored+usage, created, "a, b")
	for name, c := range map[string]struct {
		control *Attempt
		want    bool
	}{
		"the same fault":          {played(own, usage, "", "a, b"), true},
		"the same fault, no harm": {played(own, stored+usage, created, "a"), false},
		"the same point":          {played(before, stored+held, created, "a, b"), true},
		"the same point, no harm": {played(before, stored+held, created, "a"), false},
		"a status with no ID":     {played(before, stored+status+"}, "+held, created, "a, b"), true},
		"a status with an ID":     {played(before, stored+status+", ids: {id: x}}, "+held, created, "a, b"), false},
		"one write later":         {played(before, stored+stored+held, created, "a, b"), false},
		"a held write, applied":   {played(after, stored+held, created, "a, b"), false},
		"before the create":       {played(before, stored+held, "", "a, b"), false},
		"in a call to the cloud":  {played(call, stored+held, created, "a, b"), false},
		"in another phase":        {played(late, stored+held, created, "a, b"), false},
	} {
		if got := c.control.explains(upgrade); got != c.want {
			t.Errorf("%s gives %t, at %q", name, got, c.control.stopPoint())
		}
	}
}
