package plane

import (
	"context"
	"errors"
	"os/exec"
	"sync"
	"time"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/process"
)

// restartDelay stands in for the kubelet's back-off.
const restartDelay = time.Second

// A Provider is the provider's process, started again whenever it exits.
type Provider struct {
	// Metrics is the address of its metrics server.
	Metrics string

	mu      sync.Mutex
	current *process.Process
	exits   int
}

// StartProvider runs a provider binary under its service account, on a plane
// that has had InstallProvider. It returns once the provider reconciles.
func (p *Plane) StartProvider(ctx context.Context, binary string, args ...string) (*Provider, error) {
	ctx, cancel := context.WithTimeout(ctx, startTimeout)
	defer cancel()
	kubeconfig, err := p.AccountKubeconfig(ctx, ProviderNamespace, ProviderAccount)
	if err != nil {
		return nil, err
	}
	addresses, err := FreeAddresses(ctx, 1)
	if err != nil {
		return nil, err
	}
	provider := &Provider{Metrics: addresses[0]}
	start := func() (*process.Process, error) {
		cmd := exec.CommandContext(context.WithoutCancel(ctx), binary, append([]string{"--metrics-bind-address", provider.Metrics}, args...)...)
		cmd.Env = []string{"KUBECONFIG=" + kubeconfig}
		return process.Start("the provider", cmd, p.Log("provider"))
	}
	first, err := start()
	if err != nil {
		return nil, err
	}
	provider.current = first

	stop := make(chan struct{})
	var supervisor sync.WaitGroup
	supervisor.Go(func() { provider.supervise(start, stop) })
	p.stops = append(p.stops, func() {
		close(stop)
		supervisor.Wait()
		provider.Process().Kill()
	})

	probe := kube.Named(kube.ClusterProviderConfig, "", "probe")
	if err := p.Client.Create(ctx, probe); err != nil {
		return nil, err
	}
	if err := first.WaitReady(ctx, func(ctx context.Context) error {
		if err := p.Client.Get(ctx, client.ObjectKeyFromObject(probe), probe); err != nil || len(probe.GetFinalizers()) > 0 {
			return err
		}
		return errors.New("it has not reconciled a config")
	}); err != nil {
		return nil, err
	}
	return provider, p.Client.Delete(ctx, probe)
}

func (p *Provider) supervise(start func() (*process.Process, error), stop <-chan struct{}) {
	for {
		select {
		case <-stop:
			return
		case <-p.Process().Done():
		}
		p.mu.Lock()
		p.exits++
		p.mu.Unlock()
		select {
		case <-stop:
			return
		case <-time.After(restartDelay):
		}
		next, err := start()
		if err != nil {
			return
		}
		p.mu.Lock()
		p.current = next
		p.mu.Unlock()
	}
}

// Process returns the latest process.
func (p *Provider) Process() *process.Process {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.current
}

// Exits returns how often the provider has exited.
func (p *Provider) Exits() int {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.exits
}
