// Package plane finds, starts and stops a real etcd, kube-apiserver and
// kube-controller-manager, and a provider beside them.
package plane

import (
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/discovery"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/provider-repro/provider-repro/internal/cache"
	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/audit"
	"github.com/provider-repro/provider-repro/internal/process"
)

const (
	loopback     = "127.0.0.1"
	auditLog     = "audit.log"
	startTimeout = 2 * time.Minute
)

// Options of a control plane. The zero value works.
type Options struct {
	// BinDir, if set, holds the binaries.
	BinDir string
	// Progress, if set, is told of each slow step.
	Progress func(string)
	// Install, if set, runs before the controller manager starts. Its garbage
	// collector notices kinds that come later only every 30 s.
	Install func(context.Context, client.Client) error
	// ExtraControllers are more controllers for kube-controller-manager.
	ExtraControllers []string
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

	options  Options
	binaries map[string]string
	dir      *cache.Scratch
	ca       []byte
	stops    []func()

	etcdAddress, etcdPeerAddress, apiAddress string
}

// Start returns a control plane that is ready. The caller must Stop it.
func Start(ctx context.Context, o Options) (*Plane, error) {
	binaries := map[string]string{}
	for _, name := range []string{"etcd", "kube-apiserver", "kube-controller-manager"} {
		path, err := Binary(ctx, name, o)
		if err != nil {
			return nil, err
		}
		binaries[name] = path
	}
	o.progress("Starting etcd, kube-apiserver and kube-controller-manager")
	ctx, cancel := context.WithTimeout(ctx, startTimeout)
	defer cancel()
	for {
		dir, err := cache.NewScratch(ctx)
		if err != nil {
			return nil, err
		}
		p := &Plane{Kubeconfig: dir.File("kubeconfig"), Audit: audit.NewLog(dir.File(auditLog)), options: o, binaries: binaries, dir: dir}
		if err = p.start(ctx); err == nil {
			return p, nil
		}
		err = errors.Join(err, p.Stop())
		// Another program can take a free port before ours binds it.
		if ctx.Err() != nil || !strings.Contains(err.Error(), "address already in use") {
			return nil, err
		}
	}
}

func (p *Plane) start(ctx context.Context) error {
	addresses, err := FreeAddresses(ctx, 3)
	if err != nil {
		return err
	}
	p.etcdAddress, p.etcdPeerAddress, p.apiAddress = addresses[0], addresses[1], addresses[2]
	if err := p.writeFiles(); err != nil {
		return err
	}
	if p.Config, _, err = kube.Load(p.Kubeconfig, ""); err != nil {
		return err
	}
	if p.Client, err = client.New(p.Config, client.Options{}); err != nil {
		return err
	}
	api, err := discovery.NewDiscoveryClientForConfig(p.Config)
	if err != nil {
		return err
	}

	if err := p.run(ctx, "etcd", p.etcdArgs(), Listening(p.etcdAddress)); err != nil {
		return err
	}
	if err := p.run(ctx, "kube-apiserver", p.apiServerArgs(), func(ctx context.Context) error {
		return api.RESTClient().Get().AbsPath("/readyz").MaxRetries(0).Do(ctx).Error()
	}); err != nil {
		return err
	}
	if p.options.Install != nil {
		if err := p.options.Install(ctx, p.Client); err != nil {
			return err
		}
	}
	// The controllers start together, and one of them makes this account.
	return p.run(ctx, "kube-controller-manager", p.controllerManagerArgs(), func(ctx context.Context) error {
		return p.Client.Get(ctx, client.ObjectKey{Namespace: "default", Name: "default"}, &corev1.ServiceAccount{})
	})
}

func (p *Plane) run(ctx context.Context, name string, args []string, ready func(context.Context) error) error {
	cmd := exec.CommandContext(context.WithoutCancel(ctx), p.binaries[name], args...)
	cmd.Env = []string{} // etcd reads ETCD_* variables, and all three read proxy settings.
	proc, err := p.Run(name, cmd)
	if err != nil {
		return err
	}
	return proc.WaitReady(ctx, ready)
}

// Run starts a process that logs beside the plane's own and stops with it.
func (p *Plane) Run(name string, cmd *exec.Cmd) (*process.Process, error) {
	proc, err := process.Start(name, cmd, p.Log(name))
	if err == nil {
		p.stops = append(p.stops, proc.Kill)
	}
	return proc, err
}

// Log returns the path of a process's log.
func (p *Plane) Log(name string) string { return p.dir.File(name + ".log") }

// Stop ends every process and removes the plane's folder.
func (p *Plane) Stop() error {
	p.halt()
	return p.dir.Remove()
}

// StopKeepingLogs is Stop, but first moves the logs to a folder that it returns.
func (p *Plane) StopKeepingLogs() (string, error) {
	p.halt()
	logs, err := cache.Dir(filepath.Join("logs", time.Now().Format("20060102-150405-")+filepath.Base(p.dir.Path)))
	if err != nil {
		return "", errors.Join(err, p.Stop())
	}
	entries, err := os.ReadDir(p.dir.Path)
	for _, e := range entries {
		if filepath.Ext(e.Name()) == ".log" {
			err = errors.Join(err, os.Rename(p.dir.File(e.Name()), filepath.Join(logs, e.Name())))
		}
	}
	return logs, errors.Join(err, p.Stop())
}

func (p *Plane) halt() {
	for _, stop := range slices.Backward(p.stops) {
		stop()
	}
	p.stops = nil
}

// Versions returns the version of each part.
func (p *Plane) Versions(ctx context.Context) (map[string]string, error) {
	versions := map[string]string{}
	for name, path := range p.binaries {
		out, err := process.Output(ctx, "", nil, path, "--version")
		if err != nil {
			return nil, err
		}
		line, _, _ := strings.Cut(out, "\n")
		versions[name] = line[strings.LastIndex(line, " ")+1:]
	}
	return versions, nil
}

// FreeAddresses returns n loopback addresses on which nothing listens.
func FreeAddresses(ctx context.Context, n int) ([]string, error) {
	if n == 0 {
		return nil, nil
	}
	l, err := new(net.ListenConfig).Listen(ctx, "tcp", loopback+":0")
	if err != nil {
		return nil, fmt.Errorf("cannot find a free port: %w", err)
	}
	defer func() { _ = l.Close() }()
	others, err := FreeAddresses(ctx, n-1)
	return append(others, l.Addr().String()), err
}

// Listening returns a check that something accepts connections at address.
func Listening(address string) func(context.Context) error {
	return func(ctx context.Context) error {
		conn, err := new(net.Dialer).DialContext(ctx, "tcp", address)
		if err != nil {
			return err
		}
		return conn.Close()
	}
}

func port(address string) string { return strings.TrimPrefix(address, loopback+":") }
