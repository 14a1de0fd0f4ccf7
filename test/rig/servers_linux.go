package rig

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"
	"time"

	"github.com/provider-repro/provider-repro/internal/process"
	"github.com/provider-repro/provider-repro/internal/text"
)

// Serve starts a server, and returns once a shell command that asks it something succeeds.
func Serve(tb testing.TB, cmd *exec.Cmd, question string) {
	tb.Helper()
	server, err := process.Start(filepath.Base(cmd.Path), cmd, filepath.Join(tb.TempDir(), "server.log"))
	Must(tb, err)
	tb.Cleanup(server.Kill)
	ctx, cancel := context.WithTimeout(tb.Context(), 2*time.Minute)
	defer cancel()
	Must(tb, server.WaitReady(ctx, func(ctx context.Context) error {
		_, err := process.Output(ctx, "", nil, "sh", "-c", question)
		return err
	}))
}

// StartPostgreSQL returns an inventory: a command that prints a line for each role and each database.
func StartPostgreSQL(tb testing.TB) (inventory string) {
	tb.Helper()
	bin, data := filepath.Dir(Tool(tb, "postgres")), tb.TempDir()
	// It refuses to run as root, which is what a test is in its own network.
	command := func(name string, args ...string) *exec.Cmd {
		cmd := exec.CommandContext(context.WithoutCancel(tb.Context()), filepath.Join(bin, name), args...)
		cmd.SysProcAttr = &syscall.SysProcAttr{
			Cloneflags:  syscall.CLONE_NEWUSER,
			UidMappings: []syscall.SysProcIDMap{{ContainerID: nobody, HostID: os.Geteuid(), Size: 1}},
			GidMappings: []syscall.SysProcIDMap{{ContainerID: nobody, HostID: os.Getegid(), Size: 1}},
		}
		return cmd
	}
	initdb := command("initdb", "--no-sync", "--auth=trust", "--username=postgres", data)
	if out, err := initdb.CombinedOutput(); err != nil {
		tb.Fatalf("%v: %s", err, out)
	}
	inventory = text.Shell(bin+"/psql", "--host=127.0.0.1", "--username=postgres", "--no-align", "--tuples-only", "-c",
		"select 'role ' || rolname from pg_roles union all select 'database ' || datname from pg_database order by 1")
	Serve(tb, command("postgres", "-D", data, "-h", "127.0.0.1", "-k", "", "-F"), inventory)
	return inventory
}

const nobody = 65534
