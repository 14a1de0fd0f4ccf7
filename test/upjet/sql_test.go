//go:build upjet && linux

package upjet

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"

	"github.com/provider-repro/provider-repro/internal/lab/judge"
	"github.com/provider-repro/provider-repro/internal/lab/plan"
	"github.com/provider-repro/provider-repro/internal/text"
	"github.com/provider-repro/provider-repro/test/rig"
)

// startPostgreSQL returns an inventory: a command that prints a line for each role and each database.
func startPostgreSQL(t *testing.T) (inventory string) {
	t.Helper()
	bin, data := filepath.Dir(rig.Tool(t, "postgres")), t.TempDir()
	// It refuses to run as root, which is what a test is in its own network.
	command := func(name string, args ...string) *exec.Cmd {
		cmd := exec.CommandContext(context.WithoutCancel(t.Context()), filepath.Join(bin, name), args...)
		cmd.SysProcAttr = &syscall.SysProcAttr{
			Cloneflags:  syscall.CLONE_NEWUSER,
			UidMappings: []syscall.SysProcIDMap{{ContainerID: nobody, HostID: os.Geteuid(), Size: 1}},
			GidMappings: []syscall.SysProcIDMap{{ContainerID: nobody, HostID: os.Getegid(), Size: 1}},
		}
		return cmd
	}
	initdb := command("initdb", "--no-sync", "--auth=trust", "--username=postgres", data)
	if out, err := initdb.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	inventory = text.Shell(bin+"/psql", "--host=127.0.0.1", "--username=postgres", "--no-align", "--tuples-only", "-c",
		"select 'role ' || rolname from pg_roles union all select 'database ' || datname from pg_database order by 1")
	serve(t, command("postgres", "-D", data, "-h", "127.0.0.1", "-k", "", "-F"), inventory)
	return inventory
}

const nobody = 65534

func TestASurveyOfProviderSQL(t *testing.T) {
	if !rig.Isolated(t) {
		return
	}
	inventory := startPostgreSQL(t)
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
