//go:build upjet && linux

package upjet

import (
	"testing"

	"github.com/provider-repro/provider-repro/internal/lab/judge"
	"github.com/provider-repro/provider-repro/internal/lab/plan"
	"github.com/provider-repro/provider-repro/test/rig"
)

func TestASurveyOfProviderSQL(t *testing.T) {
	if !rig.Isolated(t) {
		return
	}
	inventory := rig.StartPostgreSQL(t)
	before := rig.Shell(t, inventory).Want(0).Stdout
	args := []string{"survey", "--json", "--inventory", inventory, rig.Root() + "/examples/check/provider-sql.yaml"}
	rows := rig.Repro(t, append(args, rig.RealFlags(t, "provider-sql")...)...).Want(1).Rows()
	if len(rows) != 2 {
		t.Errorf("there are %d rows", len(rows))
	}
	for _, row := range rows {
		for _, name := range []string{plan.Ready, plan.Settles, plan.Import, plan.Delete} {
			want := judge.Pass
			if row.Name == "reader" && name == plan.Settles {
				want = judge.Fail // The provider compares a Role's connection limits as pointers.
			}
			if result := row.Results[name]; result.Verdict != want {
				t.Errorf("%s of %s is %s: %s", name, row.Name, result.Verdict, result.Reason)
			}
		}
	}
	if after := rig.Shell(t, inventory).Want(0).Stdout; after != before {
		t.Errorf("PostgreSQL had:\n%s\nand now has:\n%s", before, after)
	}
}
