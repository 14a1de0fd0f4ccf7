package plane

import (
	"context"
	"slices"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/provider-repro/provider-repro/internal/kube"
)

// A Sibling is one more provider of a family. It runs beside the first, under the same account and with
// the same flags, and writes to the same log. Its Name is unique, and fit for a file.
type Sibling struct {
	Name, Binary string
	Command, Env []string
	// Groups are the API groups whose CRDs are its own.
	Groups   []string
	Webhooks []*kube.Object
}

// A member is one process of a provider. Its options have only what is its own.
type member struct {
	ProviderOptions
	name string
	at   providerAddresses
}

// members returns the first provider, and then its siblings.
func (p *Plane) members(o ProviderOptions) []member {
	members := []member{{ProviderOptions: o, name: "provider", at: p.addresses.providers[0]}}
	members[0].CRDs = nil
	for i, s := range o.Siblings {
		own := o
		own.Binary = s.Binary
		own.Command = s.Command
		own.Env = s.Env
		own.Webhooks = s.Webhooks
		own.CRDs = nil
		members = append(members, member{
			ProviderOptions: own, name: "provider-" + s.Name, at: p.addresses.providers[i+1],
		})
	}
	for _, crd := range o.CRDs {
		group := kube.String(crd, "spec", "group")
		sibling := slices.IndexFunc(o.Siblings, func(s Sibling) bool { return slices.Contains(s.Groups, group) })
		owner := &members[sibling+1] // With no such sibling, that is the first.
		owner.CRDs = append(owner.CRDs, crd)
	}
	return members
}

// mostMembers is how many processes a provider can have at once.
func (o Options) mostMembers() int {
	most := 1
	for _, provider := range []*ProviderOptions{o.Provider, o.Other} {
		if provider != nil {
			most = max(most, 1+len(provider.Siblings))
		}
	}
	return most
}

// startSiblings runs all members but the first. They end with the plane, or at stopSiblings.
func (p *Plane) startSiblings(ctx context.Context, o ProviderOptions, provider *Provider) error {
	for _, m := range p.members(o)[1:] {
		if len(m.CRDs) == 0 {
			continue
		}
		c := p.providerComponent(m, p.arguments(ctx, m), provider.kubeconfig, m.at.metrics)
		c.onExit = func(exit Exit) {
			if !exit.Killed { // One kill ends them all, and the first tells of it.
				provider.addExit(exit)
			}
		}
		sibling, err := p.Run(ctx, c)
		if err != nil {
			return err
		}
		provider.siblingsMu.Lock()
		provider.siblings = append(provider.siblings, sibling)
		provider.siblingsMu.Unlock()
	}
	return nil
}

func (p *Provider) stopSiblings() {
	p.siblingsMu.Lock()
	defer p.siblingsMu.Unlock()
	for _, sibling := range p.siblings {
		sibling.stop()
	}
	p.siblings = nil
}

func (p *Provider) all() []*Running {
	p.siblingsMu.Lock()
	defer p.siblingsMu.Unlock()
	return append([]*Running{p.Running}, p.siblings...)
}

// Kill ends each of the provider's processes, as the loss of their node would. They are started again.
func (p *Provider) Kill() {
	for _, r := range p.all() {
		r.Process().Kill()
	}
}

// PIDs returns the ID of each of its processes.
func (p *Provider) PIDs() (ids []int) {
	for _, r := range p.all() {
		ids = append(ids, r.Process().PID())
	}
	return ids
}

// IsReady says whether each of them is ready now.
func (p *Provider) IsReady(ctx context.Context) bool {
	return !slices.ContainsFunc(p.all(), func(r *Running) bool { return !r.IsReady(ctx) })
}

// installWebhooks creates a provider's admission webhooks, each pointed at where its member listens.
func (p *Plane) installWebhooks(ctx context.Context, o ProviderOptions) error {
	for _, m := range p.members(o) {
		for _, configuration := range m.Webhooks {
			address := m.webhookAddress(p.arguments(ctx, m))
			configuration = configuration.DeepCopy()
			var hooks []any
			for _, hook := range kube.Maps(configuration, "webhooks") {
				path := kube.String(hook, "clientConfig", "service", "path")
				if err := unstructured.SetNestedStringMap(hook.Object, p.webhookAt(address, path), "clientConfig"); err != nil {
					return err
				}
				hooks = append(hooks, hook.Object)
			}
			configuration.Object["webhooks"] = hooks
			configuration.SetName(m.nameOf(configuration))
			if err := Create(ctx, p.Client, configuration); err != nil {
				return err
			}
		}
	}
	return nil
}

func (p *Plane) removeWebhooks(ctx context.Context, o ProviderOptions) error {
	for _, m := range p.members(o) {
		for _, configuration := range m.Webhooks {
			named := kube.Named(configuration.GroupVersionKind(), "", m.nameOf(configuration))
			if err := p.Client.Delete(ctx, named); client.IgnoreNotFound(err) != nil {
				return err
			}
		}
	}
	return nil
}

// nameOf keeps the members' webhook configurations apart, since the generator gives them all one name.
func (m member) nameOf(configuration *kube.Object) string {
	return configuration.GetName() + "-" + port(m.at.webhook)
}
