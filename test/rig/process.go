package rig

import (
	"os/exec"
	"syscall"
	"time"

	"github.com/provider-repro/provider-repro/internal/process"
)

// A Process is one that a test has started.
type Process struct {
	*process.Process
	cmd *exec.Cmd
}

// StartProcess starts cmd, and appends all that it prints to the file log.
func StartProcess(name string, cmd *exec.Cmd, log string) (*Process, error) {
	p, err := process.Start(name, cmd, log)
	return &Process{Process: p, cmd: cmd}, err
}

// ExitCode waits for the process to end. It returns -1 if a signal ended it.
func (p *Process) ExitCode() int {
	<-p.Done()
	return p.cmd.ProcessState.ExitCode()
}

// Terminate is the function Terminate.
func (p *Process) Terminate(grace time.Duration) { Terminate(p.Process, grace) }

// Terminate sends SIGTERM, and kills the process if it outlasts grace.
func Terminate(p *process.Process, grace time.Duration) {
	select {
	case <-p.Done():
		return // Another process may have its ID by now.
	default:
		_ = syscall.Kill(p.PID(), syscall.SIGTERM)
	}
	select {
	case <-p.Done():
	case <-time.After(grace):
		p.Kill()
	}
}
