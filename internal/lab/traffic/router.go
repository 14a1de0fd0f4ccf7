// Package traffic stands between the provider and what it talks to. It routes a run's calls to the cloud,
// records them and the provider's writes to the API server, and puts faults in both.
package traffic

import (
	"cmp"
	"fmt"
	"hash/crc32"
	"slices"
	"strings"
	"sync"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/cluster"
	"github.com/provider-repro/provider-repro/internal/lab/history"
	"github.com/provider-repro/provider-repro/internal/lab/proxy"
	"github.com/provider-repro/provider-repro/internal/lab/record"
	"github.com/provider-repro/provider-repro/internal/lab/scenario"
)

// A Router gives each of a run's managed resources a port of its own before the cloud, so that
// each call belongs to one resource. A config or a Secret that names the cloud gets the port of
// its first user, and each other user gets a copy.
type Router struct {
	watcher *record.Watcher
	calls   *CallLog
	account string

	mu        sync.Mutex
	addresses map[kube.Key]string
}

// NewRouter returns that of a run in an account, or nil if there is no proxy before the cloud.
func NewRouter(calls *CallLog, account string) *Router {
	if calls.watcher.Cluster.Cloud == nil {
		return nil
	}
	return &Router{watcher: calls.watcher, calls: calls, account: account, addresses: map[kube.Key]string{}}
}

// Address returns a resource's. The calls to that of an empty key are not recorded.
func (r *Router) Address(resource kube.Key) (address string, err error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.addresses[resource] != "" {
		return r.addresses[resource], nil
	}
	var watch proxy.Watch
	if resource != (kube.Key{}) {
		watch = r.calls.watch(resource)
	}
	cloud := r.watcher.Cluster.Cloud
	if address, err = cloud.Listen(r.watcher.Lifetime, cloud.HeaderFor(r.account), watch); err == nil {
		r.addresses[resource] = address
		r.watcher.Record(func(h *history.History) { h.Unique = append(h.Unique, strings.TrimPrefix(address, "http://")) })
	}
	return address, err
}

// Route returns the objects to create in place of one: any copies that it needs, and then itself.
// A config or a Secret gets the run's account too, since a provider may remember an account by its credentials.
func (r *Router) Route(o *kube.Object) ([]*kube.Object, error) {
	if r == nil {
		return []*kube.Object{o}, nil
	}
	routed, err := r.routeFor(o, r.firstUser(o))
	for i, o := range routed {
		if r.account != "" && r.watcher.RoleOf(o) != crossplane.Managed {
			routed[i] = cluster.WithAccount(o, r.account)
		}
	}
	return routed, err
}

func (r *Router) routeFor(o *kube.Object, user kube.Key) (all []*kube.Object, err error) {
	if !r.leadsToCloud(o) {
		return []*kube.Object{o}, nil
	}
	address, err := r.Address(user)
	if err != nil {
		return nil, err
	}
	o = cluster.WithAddress(o, r.watcher.Cluster.Cloud.Spelled, address)
	for _, used := range r.usedBy(o) {
		if !r.leadsToCloud(used) || r.firstUser(used) == user {
			continue
		}
		own := used.DeepCopy()
		own.SetName(fmt.Sprintf("%s-%08x", used.GetName(), crc32.ChecksumIEEE([]byte(user.Group+user.String()))))
		if used.GroupVersionKind() != kube.Secret {
			crossplane.NameConfig(o, own.GetKind(), own.GetName())
		}
		for _, ref := range crossplane.References(o) {
			if ref.Selects(used) {
				ref.Fields["name"] = own.GetName()
			}
		}
		if r.watcher.Get(kube.KeyOf(own)) == nil {
			copies, err := r.routeFor(own, user)
			if err != nil {
				return nil, err
			}
			all = append(all, copies...)
		}
	}
	return append(all, o), nil
}

// RoutePatch returns a copy of a patch, with the address that its target has been given.
func (r *Router) RoutePatch(o *kube.Object, patch scenario.Fields) scenario.Fields {
	if r == nil || !r.watcher.Cluster.Cloud.IsNamedBy(&kube.Object{Object: patch}) {
		return kube.CopyFields(patch)
	}
	address, _ := r.Address(r.firstUser(o)) // Without one the provider's calls fail, and say so.
	return cluster.WithAddress(&kube.Object{Object: patch}, r.watcher.Cluster.Cloud.Spelled, address).Object
}

// Unroute returns a resource with the cloud's address as the manifests spell it.
func (r *Router) Unroute(o *kube.Object) *kube.Object {
	if r == nil {
		return o.DeepCopy()
	}
	address, _ := r.Address(kube.KeyOf(o)) // Without one there is nothing to replace.
	return cluster.WithAddress(o, cmp.Or(address, "-"), r.watcher.Cluster.Cloud.Spelled)
}

// AsSpelled returns a text with the cloud's own address in place of those of the run's ports.
func (r *Router) AsSpelled(text string) string {
	if r == nil {
		return text
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, address := range r.addresses {
		text = strings.ReplaceAll(text, address, r.watcher.Cluster.Cloud.Spelled)
	}
	return text
}

// manifests returns those of the scenario's objects that match, with the namespaces that they get.
func (r *Router) manifests(match func(*kube.Object, crossplane.Role) bool) (found []*kube.Object) {
	for _, o := range r.watcher.Scenario.Objects() {
		k := r.watcher.Cluster.KnownKind(o.GroupVersionKind())
		o = Placed(o, k)
		if match(o, k.Role) {
			found = append(found, o)
		}
	}
	return found
}

// Placed returns a copy of a manifest, with the namespace that it gets.
func Placed(manifest *kube.Object, k cluster.Kind) *kube.Object {
	o := &kube.Object{Object: kube.CopyFields(manifest.Object)}
	o.SetNamespace(cmp.Or(o.GetNamespace(), metav1.NamespaceDefault))
	if !k.Namespaced {
		o.SetNamespace("")
	}
	return o
}

// usedBy returns the config and the Secrets that an object names, of those in the scenario.
func (r *Router) usedBy(o *kube.Object) []*kube.Object {
	references, managed := crossplane.References(o), r.isManaged(o)
	return r.manifests(func(other *kube.Object, role crossplane.Role) bool {
		return managed && role == crossplane.Config && crossplane.UsesConfig(o, other) ||
			other.GroupVersionKind() == kube.Secret &&
				slices.ContainsFunc(references, func(ref crossplane.Reference) bool { return ref.Selects(other) })
	})
}

func (r *Router) isManaged(o *kube.Object) bool {
	return r.watcher.Cluster.KnownKind(o.GroupVersionKind()).Role == crossplane.Managed
}

func (r *Router) leadsToCloud(o *kube.Object) bool {
	return r.watcher.Cluster.Cloud.IsNamedBy(o) || slices.ContainsFunc(r.usedBy(o), r.leadsToCloud)
}

// firstUser returns a managed resource itself, and for another object the first resource that leads to it.
func (r *Router) firstUser(o *kube.Object) kube.Key {
	var leads func(from *kube.Object) bool
	leads = func(from *kube.Object) bool {
		return kube.KeyOf(from) == kube.KeyOf(o) || slices.ContainsFunc(r.usedBy(from), leads)
	}
	if r.isManaged(o) {
		return kube.KeyOf(o)
	}
	users := r.manifests(func(_ *kube.Object, role crossplane.Role) bool { return role == crossplane.Managed })
	if i := slices.IndexFunc(users, leads); i >= 0 {
		return kube.KeyOf(users[i])
	}
	return kube.Key{}
}
