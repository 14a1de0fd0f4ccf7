package plane

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/netip"
	"os"
	"os/exec"
	"slices"
	"sync"
	"time"

	"k8s.io/apimachinery/pkg/util/wait"

	"github.com/provider-repro/provider-repro/internal/lab/netns"
	"github.com/provider-repro/provider-repro/internal/process"
)

// restartDelay stands in for the kubelet's back-off.
const restartDelay = time.Second

// A Component is one process of the plane.
type Component struct {
	Name, Binary string
	Args         []string
	// Env is its whole environment.
	Env []string
	// Prepare, if set, runs before it starts.
	Prepare func(context.Context) error
	// Ready, if set, is polled until it returns nil.
	Ready func(context.Context) error
	// Restarts says that it is started again when it exits, as a Pod would be. The
	// exit of any other component ends the plane.
	Restarts bool
	// InFolder makes the plane's folder its working directory.
	InFolder bool
	// Bridged starts it in a new network namespace, for a Binary that is netns's bridge.
	Bridged bool
	// Confined lets it reach only what the plane's Network allows. Published then has the ports of its own
	// that the plane must reach, each with the address at which it does.
	Confined  bool
	Published map[uint16]netip.AddrPort

	// log names its log, if that is not its own. onExit, if set, is told of each exit.
	log    string
	onExit func(Exit)
}

// A Running is a component that has been started.
type Running struct {
	mu      sync.Mutex
	current *process.Process
	exits   []Exit

	// starting is held while the component must not be started again.
	starting  sync.Mutex
	component Component
	// stop ends it for good.
	stop func()
}

// Run starts a component, and returns once it is ready. It stops with the plane.
func (p *Plane) Run(ctx context.Context, c Component) (*Running, error) {
	if c.Prepare != nil {
		if err := c.Prepare(ctx); err != nil {
			return nil, errors.Join(err, context.Cause(p.alive))
		}
	}
	r := &Running{component: c}
	start := func() (*process.Process, error) {
		r.starting.Lock()
		defer r.starting.Unlock()
		return p.startProcess(ctx, r.component)
	}
	first, err := start()
	if err != nil {
		return nil, err
	}
	r.current = first
	var supervisor sync.WaitGroup
	wanted, cancel := context.WithCancel(p.alive)
	r.stop = func() {
		cancel()
		supervisor.Wait()
		r.Process().Kill()
	}
	p.onStop(r.stop)
	if c.Ready != nil {
		ctx, cancel := context.WithTimeout(ctx, startTimeout)
		defer cancel()
		if err := first.WaitReady(ctx, c.Ready); err != nil {
			return nil, errors.Join(err, context.Cause(p.alive))
		}
	}
	supervisor.Go(func() {
		if err := r.supervise(wanted, c, start); err != nil {
			p.die(err)
		}
	})
	return r, nil
}

func (p *Plane) startProcess(ctx context.Context, c Component) (*process.Process, error) {
	cmd := exec.CommandContext(context.WithoutCancel(ctx), c.Binary, c.Args...)
	cmd.Env = append([]string{}, c.Env...) // Never nil, which would pass ours on.
	if c.Restarts {                        // A Pod that starts on another node has lost its temporary files.
		temporary := p.dir.File(c.Name + ".tmp")
		if err := errors.Join(os.RemoveAll(temporary), os.Mkdir(temporary, 0o700)); err != nil {
			return nil, err
		}
		cmd.Env = append(cmd.Env, "TMPDIR="+temporary)
	}
	if c.InFolder {
		cmd.Dir = p.dir.Path
	}
	if c.Bridged {
		cmd.SysProcAttr, _ = netns.Attributes() // The caller has found that possible.
	}
	if c.Confined {
		started, err := p.Network.Enclose(cmd, c.Published)
		if err != nil {
			return nil, err
		}
		defer started()
	}
	return process.Start(c.Name, cmd, p.Log(cmp.Or(c.log, c.Name)))
}

// supervise returns why the plane cannot go on, or nil once ctx has ended.
func (r *Running) supervise(ctx context.Context, c Component, start func() (*process.Process, error)) error {
	for {
		select {
		case <-ctx.Done():
			return nil
		case <-r.Process().Done():
		}
		if !c.Restarts {
			return fmt.Errorf("%w: %w", ErrDied, r.Process().ExitError("died"))
		}
		exit := Exit{At: time.Now(), Log: r.Process().LogTail()}
		exit.Status, exit.Killed = r.Process().Status()
		r.addExit(exit)
		if c.onExit != nil {
			c.onExit(exit)
		}
		select {
		case <-ctx.Done():
			return nil
		case <-time.After(restartDelay):
		}
		next, err := start()
		if err != nil {
			return fmt.Errorf("%w: %w", ErrDied, err)
		}
		r.mu.Lock()
		r.current = next
		r.mu.Unlock()
	}
}

// replace kills a component that restarts, calls meanwhile, and returns once another has started in its place.
func (r *Running) replace(ctx context.Context, c Component, meanwhile func() error) error {
	r.starting.Lock()
	old := r.Process()
	old.Kill()
	err := meanwhile()
	r.component = c
	r.starting.Unlock()
	ctx, cancel := context.WithTimeout(ctx, startTimeout)
	defer cancel()
	return cmp.Or(err, wait.PollUntilContextCancel(ctx, 50*time.Millisecond, true,
		func(context.Context) (bool, error) { return r.Process() != old, nil }), r.Process().WaitReady(ctx, c.Ready))
}

// IsReady says whether the component is ready now.
func (r *Running) IsReady(ctx context.Context) bool {
	r.starting.Lock()
	defer r.starting.Unlock()
	select {
	case <-r.Process().Done():
		return false
	default:
		return r.component.Ready(ctx) == nil
	}
}

// Process returns the latest process.
func (r *Running) Process() *process.Process {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.current
}

// An Exit is an end of a component's process.
type Exit struct {
	At          time.Time
	Status, Log string
	// Killed says that repro has caused it.
	Killed bool
}

func (r *Running) addExit(exit Exit) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.exits = append(r.exits, exit)
}

// Exits returns each exit so far.
func (r *Running) Exits() []Exit {
	r.mu.Lock()
	defer r.mu.Unlock()
	return slices.Clip(r.exits)
}
