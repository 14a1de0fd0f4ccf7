// Package process runs child processes that cannot outlive their parent.
package process

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"sync/atomic"
	"syscall"
	"time"
)

// A Process is a running child.
type Process struct {
	name, log string
	cmd       *exec.Cmd
	done      chan struct{}
	waitErr   error
	killed    atomic.Bool
}

// Start starts cmd, and appends all that it prints to the file log. Its children end with it.
func Start(name string, cmd *exec.Cmd, log string) (*Process, error) {
	out, err := os.OpenFile(log, os.O_CREATE|os.O_WRONLY|os.O_APPEND, 0o600)
	if err != nil {
		return nil, fmt.Errorf("cannot open the log of %s: %w", name, err)
	}
	defer func() { _ = out.Close() }()
	cmd.Stdout, cmd.Stderr = out, out
	return start(&Process{name: name, log: log, cmd: cmd})
}

func start(p *Process) (*Process, error) {
	if p.cmd.SysProcAttr == nil {
		p.cmd.SysProcAttr = &syscall.SysProcAttr{}
	}
	// In a group of its own, the child does not get the terminal's Ctrl-C, and
	// the parent can stop things in order.
	p.cmd.SysProcAttr.Setpgid = true
	dieWithParent(p.cmd.SysProcAttr)
	p.done = make(chan struct{})

	started := make(chan error)
	go func() {
		// To Linux the parent is this thread, so it must live as long as the child.
		runtime.LockOSThread()
		defer runtime.UnlockOSThread()
		defer close(p.done)
		err := p.cmd.Start()
		started <- err
		if err == nil {
			p.waitErr = p.cmd.Wait()
			endGroup(p.PID())
		}
	}()
	if err := <-started; err != nil {
		return nil, fmt.Errorf("cannot start %s: %w", p.name, err)
	}
	return p, nil
}

// endGroup kills what a process has left behind, as the end of a container does. A provider that crashes
// leaves its runs of Terraform. The wait is short, since a process that nobody reaps stays in the group.
func endGroup(leader int) {
	deadline := time.Now().Add(time.Second)
	for syscall.Kill(-leader, syscall.SIGKILL) == nil && time.Now().Before(deadline) {
		time.Sleep(5 * time.Millisecond)
	}
}

// Output runs a command in dir, with env added to ours, and returns its standard
// output. Its children end with it. An error ends with the last lines of its standard error.
func Output(ctx context.Context, dir string, env []string, name string, args ...string) (string, error) {
	var stdout, stderr bytes.Buffer
	cmd := exec.CommandContext(ctx, name, args...)
	cmd.Dir, cmd.Stdout, cmd.Stderr = dir, &stdout, &stderr
	cmd.Env = append(cmd.Environ(), env...)
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
	cmd.WaitDelay = time.Second // A child that it leaves in the background keeps its output open.
	p, err := start(&Process{name: name, cmd: cmd})
	if err != nil {
		return "", err
	}
	<-p.done
	if ctx.Err() != nil {
		return stdout.String(), fmt.Errorf("%s was stopped: %w\n%s", name, ctx.Err(), tail(stderr.String()))
	}
	if !cmd.ProcessState.Success() {
		return stdout.String(), fmt.Errorf("%s failed (%s):\n%s", name, cmd.ProcessState, tail(stderr.String()))
	}
	return strings.TrimSpace(stdout.String()), nil
}

// PID returns the process's ID.
func (p *Process) PID() int { return p.cmd.Process.Pid }

// Done is closed once the process has ended.
func (p *Process) Done() <-chan struct{} { return p.done }

// Status waits for the process to end. It says how it did, and whether Kill was the cause.
func (p *Process) Status() (status string, killed bool) {
	<-p.done
	return p.cmd.ProcessState.String(), p.killed.Load()
}

// Kill ends the process at once, and waits for that.
func (p *Process) Kill() {
	select {
	case <-p.done:
	default:
		p.killed.Store(true)
		// The whole group, since a provider may be a script, or run helpers.
		_ = syscall.Kill(-p.PID(), syscall.SIGKILL)
	}
	<-p.done
}

// WaitReady polls ready until it returns nil. If the process ends or ctx does
// first, the error names the process and shows the end of its log.
func (p *Process) WaitReady(ctx context.Context, ready func(context.Context) error) error {
	tick := time.NewTicker(25 * time.Millisecond)
	defer tick.Stop()
	for {
		attempt, cancel := context.WithTimeout(ctx, 5*time.Second)
		err := ready(attempt)
		cancel()
		if err == nil {
			return nil
		}
		select {
		case <-p.done:
			return p.ExitError("did not start")
		case <-ctx.Done():
			return fmt.Errorf("%s did not become ready: %w (%w). Its log ends:\n%s", p.name, ctx.Err(), err, p.LogTail())
		case <-tick.C:
		}
	}
}

// ExitError says how the process ended, and shows the end of its log. It waits for
// the process to end.
func (p *Process) ExitError(what string) error {
	<-p.done
	return fmt.Errorf("%s %s (%s). Its log, %s, ends:\n%s",
		p.name, what, p.cmd.ProcessState, filepath.Base(p.log), p.LogTail())
}

// LogTail returns the last lines of the log.
func (p *Process) LogTail() string {
	b, err := os.ReadFile(p.log)
	if err != nil {
		return err.Error()
	}
	return tail(string(b))
}

func tail(s string) string {
	lines := strings.Split(strings.TrimSpace(s), "\n")
	return strings.Join(lines[max(0, len(lines)-25):], "\n")
}
