// Package plane runs a private control plane: a real etcd, kube-apiserver and
// kube-controller-manager, and beside them any provider.
package plane

import (
	"cmp"
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/provider-repro/provider-repro/internal/cache"
	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/audit"
	"github.com/provider-repro/provider-repro/internal/lab/confine"
	"github.com/provider-repro/provider-repro/internal/process"
)

const (
	auditLog     = "audit.log"
	startTimeout = 2 * time.Minute
)

// Options of a control plane. The zero value works.
type Options struct {
	// BinDir, if set, holds the binaries.
	BinDir string
	// Progress, if set, is told of each slow step.
	Progress func(string)
	// Provider, if set, is installed. It is started too, unless it has no binary.
	Provider *ProviderOptions
	// Other, if set, is a second version of it, which Upgrade or Exchange puts in its place.
	Other *ProviderOptions
	// Core, if set, adds Crossplane core.
	Core *CoreOptions
	// Allowed is what the provider and the composition functions may reach.
	Allowed confine.Options
	// Install, if set, runs before the controller manager starts. Its garbage
	// collector notices kinds that come later only every 30 s.
	Install func(context.Context, client.Client) error
	// Busy lets the controller manager send as many requests as hundreds of runs need.
	Busy bool
}

func (o Options) progress(s string) {
	if o.Progress != nil {
		o.Progress(s)
	}
}

// A Plane is a running control plane.
type Plane struct {
	// Kubeconfig, Config and Client are the administrator's.
	Kubeconfig string
	Config     *rest.Config
	Client     client.Client
	Audit      *audit.Log
	// Network has the calls that the provider and the composition functions were refused.
	Network *confine.Network
	// Provider is nil until one has been started.
	Provider *Provider

	options   Options
	binaries  map[string]string
	dir       *cache.Scratch
	addresses addresses
	ca        []byte
	core      string

	mu    sync.Mutex
	stops []func()

	alive context.Context
	die   context.CancelCauseFunc
}

// Start returns a control plane that is ready. The caller must Stop it.
func Start(ctx context.Context, o Options) (*Plane, error) {
	binaries := map[string]string{}
	for _, name := range []string{"etcd", "kube-apiserver", "kube-controller-manager"} {
		path, err := Binary(ctx, name, o)
		if err != nil {
			return nil, err
		}
		if binaries[name], err = filepath.Abs(path); err != nil {
			return nil, err
		}
	}
	var core string
	if o.Core != nil {
		var err error
		if core, err = CoreBinary(ctx, o); err != nil {
			return nil, err
		}
	}
	o.progress("Starting etcd, kube-apiserver and kube-controller-manager")
	for {
		dir, err := cache.NewScratch(ctx)
		if err != nil {
			return nil, err
		}
		p := &Plane{
			Kubeconfig: dir.File("kubeconfig"), Audit: audit.NewLog(dir.File(auditLog)),
			options: o, binaries: binaries, core: core, dir: dir,
		}
		p.alive, p.die = context.WithCancelCause(context.WithoutCancel(ctx))
		if err = p.start(ctx); err == nil {
			return p, nil
		}
		err = errors.Join(err, p.Stop())
		// Another program can take a free port before ours binds it.
		if ctx.Err() != nil || !p.addresses.includes(takenPort(err)) {
			return nil, err
		}
	}
}

func (p *Plane) start(ctx context.Context) (err error) {
	if p.addresses, err = chooseAddresses(ctx, p.options.mostMembers()); err != nil {
		return err
	}
	if err := p.writeFiles(); err != nil {
		return err
	}
	if p.Network, err = confine.Open(p.alive, p.options.Allowed); err != nil {
		return err
	}
	if p.Config, _, err = kube.Load(p.Kubeconfig, ""); err != nil {
		return err
	}
	if p.Client, err = client.New(p.Config, client.Options{}); err != nil {
		return err
	}
	ctx, cancel := p.Watch(ctx)
	defer cancel()
	for _, c := range []Component{p.etcd(), p.apiServer(), p.controllerManager()} {
		if _, err := p.Run(ctx, c); err != nil {
			return err
		}
	}
	var rest errgroup.Group
	if o := p.options.Provider; o != nil && o.Binary != "" {
		rest.Go(func() error { return p.StartProvider(ctx, *o) })
	}
	if o := p.options.Core; o != nil {
		rest.Go(func() error { return p.startCore(ctx, *o) })
	}
	return rest.Wait()
}

// ErrDied is in the cause of a context that a component's death has ended.
var ErrDied = errors.New("the control plane has stopped")

// Watch returns a context that also ends when a component dies. Its cause then names
// the component, and quotes its log.
func (p *Plane) Watch(ctx context.Context) (context.Context, context.CancelFunc) {
	ctx, cancel := context.WithCancelCause(ctx)
	stop := context.AfterFunc(p.alive, func() { cancel(context.Cause(p.alive)) })
	return ctx, func() { stop(); cancel(nil) }
}

// Log returns the path of a component's log.
func (p *Plane) Log(name string) string { return p.dir.File(name + ".log") }

// Stop ends every process and removes the plane's folder.
func (p *Plane) Stop() error {
	p.halt()
	return p.dir.Remove()
}

// StopKeepingLogs is Stop, but first has keep write each log to a folder that it returns.
func (p *Plane) StopKeepingLogs(keep func(path, text string) error) (string, error) {
	p.halt()
	logs, err := cache.Dir(filepath.Join("logs", time.Now().Format("20060102-150405-")+filepath.Base(p.dir.Path)))
	if err != nil {
		return "", errors.Join(err, p.Stop())
	}
	entries, err := os.ReadDir(p.dir.Path)
	for _, e := range entries {
		if filepath.Ext(e.Name()) == ".log" {
			text, readErr := os.ReadFile(p.dir.File(e.Name()))
			err = errors.Join(err, readErr, keep(filepath.Join(logs, e.Name()), audit.WithoutSecrets(string(text))))
		}
	}
	return logs, errors.Join(err, p.Stop())
}

func (p *Plane) onStop(stop func()) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.stops = append(p.stops, stop)
}

func (p *Plane) halt() {
	p.die(nil)
	for _, stop := range slices.Backward(p.stops) {
		stop()
	}
	p.stops = nil
}

// Versions returns the version of each of Kubernetes' components.
func (p *Plane) Versions(ctx context.Context) map[string]string {
	versions := map[string]string{}
	if p.core != "" {
		out, _ := process.Output(ctx, "", nil, p.core, "--version")
		versions["crossplane"] = cmp.Or(out, "unknown")
	}
	for name, path := range p.binaries {
		out, _ := process.Output(ctx, "", nil, path, "--version")
		line, _, _ := strings.Cut(out, "\n")
		versions[name] = cmp.Or(line[strings.LastIndex(line, " ")+1:], "unknown")
	}
	return versions
}
