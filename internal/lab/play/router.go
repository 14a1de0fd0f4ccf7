package play

import (
	"cmp"
	"context"
	"encoding/base64"
	"fmt"
	"hash/crc32"
	"math/rand/v2"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"k8s.io/apimachinery/pkg/api/equality"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/history"
	"github.com/provider-repro/provider-repro/internal/lab/proxy"
	"github.com/provider-repro/provider-repro/internal/lab/scenario"
)

// AccountPlaceholder stands for a run's own account, in a header.
const AccountPlaceholder = "${Account}"

// NewAccount returns twelve digits.
func NewAccount() string { return fmt.Sprint(1e11 + rand.Int64N(9e11)) }

// A Cloud is a provider's HTTP API.
type Cloud struct {
	*proxy.Cloud
	// Spelled is its address, as the manifests have it.
	Spelled string
	// Header is added to each call.
	Header http.Header

	latency atomic.Int64
	apart   atomic.Bool
}

// HasAccounts says whether each run gets an account of its own.
func (c *Cloud) HasAccounts() bool {
	return c != nil && strings.Contains(fmt.Sprint(c.Header), AccountPlaceholder)
}

func (c *Cloud) headerFor(account string) http.Header {
	header := c.Header.Clone()
	for _, values := range header {
		for i := range values {
			values[i] = strings.ReplaceAll(values[i], AccountPlaceholder, account)
		}
	}
	return header
}

// IsNamedBy says whether an object has the cloud's address in it.
func (c *Cloud) IsNamedBy(o *kube.Object) bool {
	return !equality.Semantic.DeepEqual(replaced(o, c.Spelled, ""), replaced(o, c.Spelled, "-"))
}

// replaced returns a copy of an object with one address in place of another, in a Secret's data too.
func replaced(o *kube.Object, old, address string) *kube.Object {
	whole := regexp.MustCompile(regexp.QuoteMeta(old) + `([^\w.:-]|$)`) // Another port or host may start alike.
	isSecret := o.GroupVersionKind() == kube.Secret
	return &kube.Object{Object: kube.MapStrings(o.Object, func(path []string, s string) string {
		if decoded, err := base64.StdEncoding.DecodeString(s); isSecret && path[0] == "data" && err == nil {
			return base64.StdEncoding.EncodeToString(whole.ReplaceAll(decoded, []byte(address+"${1}")))
		}
		return whole.ReplaceAllString(s, address+"${1}")
	})}
}

// A router gives each of a run's managed resources a port of its own before the cloud, so that
// each call belongs to one resource. A config or a Secret that names the cloud gets the port of
// its first user, and each other user gets a copy.
type router struct {
	watcher *watcher
	calls   *callLog
	account string

	mu        sync.Mutex
	addresses map[kube.Key]string
}

// address returns a resource's. The calls to that of an empty key are not recorded.
func (r *router) address(resource kube.Key) (address string, err error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.addresses[resource] != "" {
		return r.addresses[resource], nil
	}
	var watch proxy.Watch
	if resource != (kube.Key{}) {
		watch = r.calls.watch(resource)
	}
	cloud := r.watcher.cluster.Cloud
	if address, err = cloud.Listen(r.watcher.lifetime, cloud.headerFor(r.account), watch); err == nil {
		r.addresses[resource] = address
		r.watcher.record(func(h *history.History) { h.Unique = append(h.Unique, strings.TrimPrefix(address, "http://")) })
	}
	return address, err
}

// route returns the objects to create in place of one: any copies that it needs, and then itself.
func (r *router) route(o *kube.Object) ([]*kube.Object, error) {
	if r == nil {
		return []*kube.Object{o}, nil
	}
	return r.routeFor(o, r.firstUser(o))
}

func (r *router) routeFor(o *kube.Object, user kube.Key) (all []*kube.Object, err error) {
	if !r.leadsToCloud(o) {
		return []*kube.Object{o}, nil
	}
	address, err := r.address(user)
	if err != nil {
		return nil, err
	}
	o = replaced(o, r.watcher.cluster.Cloud.Spelled, address)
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
		if r.watcher.now(kube.KeyOf(own)) == nil {
			copies, err := r.routeFor(own, user)
			if all = append(all, copies...); err != nil {
				return nil, err
			}
		}
	}
	return append(all, o), nil
}

// routePatch returns a copy of a patch, with the address that its target has been given.
func (r *router) routePatch(o *kube.Object, patch scenario.Fields) scenario.Fields {
	if r == nil || !r.watcher.cluster.Cloud.IsNamedBy(&kube.Object{Object: patch}) {
		return kube.CopyFields(patch)
	}
	address, _ := r.address(r.firstUser(o)) // Without one the provider's calls fail, and say so.
	return replaced(&kube.Object{Object: patch}, r.watcher.cluster.Cloud.Spelled, address).Object
}

// unroute returns a resource with the cloud's address as the manifests spell it.
func (r *router) unroute(o *kube.Object) *kube.Object {
	if r == nil {
		return o.DeepCopy()
	}
	address, _ := r.address(kube.KeyOf(o)) // Without one there is nothing to replace.
	return replaced(o, cmp.Or(address, "-"), r.watcher.cluster.Cloud.Spelled)
}

// manifests returns those of the scenario's objects that match, with the namespaces that they get.
func (r *router) manifests(match func(*kube.Object, crossplane.Role) bool) (found []*kube.Object) {
	for _, o := range r.watcher.scenario.Objects() {
		k := r.watcher.cluster.knownKind(o.GroupVersionKind())
		if o = placed(o, k); match(o, k.role) {
			found = append(found, o)
		}
	}
	return found
}

// placed returns a copy of a manifest, with the namespace that it gets.
func placed(manifest *kube.Object, k kind) *kube.Object {
	o := &kube.Object{Object: kube.CopyFields(manifest.Object)}
	if o.SetNamespace(cmp.Or(o.GetNamespace(), metav1.NamespaceDefault)); !k.namespaced {
		o.SetNamespace("")
	}
	return o
}

// usedBy returns the config and the Secrets that an object names, of those in the scenario.
func (r *router) usedBy(o *kube.Object) []*kube.Object {
	references, managed := crossplane.References(o), r.isManaged(o)
	return r.manifests(func(other *kube.Object, role crossplane.Role) bool {
		return managed && role == crossplane.Config && crossplane.UsesConfig(o, other) ||
			other.GroupVersionKind() == kube.Secret &&
				slices.ContainsFunc(references, func(ref crossplane.Reference) bool { return ref.Selects(other) })
	})
}

func (r *router) isManaged(o *kube.Object) bool {
	return r.watcher.cluster.knownKind(o.GroupVersionKind()).role == crossplane.Managed
}

func (r *router) leadsToCloud(o *kube.Object) bool {
	return r.watcher.cluster.Cloud.IsNamedBy(o) || slices.ContainsFunc(r.usedBy(o), r.leadsToCloud)
}

// firstUser returns a managed resource itself, and for another object the first resource that leads to it.
func (r *router) firstUser(o *kube.Object) kube.Key {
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

// AddressFor opens a port until ctx ends, whose calls get the header for an account, and no fault.
func (c *Cloud) AddressFor(ctx context.Context, account string) (string, error) {
	return c.Listen(ctx, c.headerFor(account), nil)
}
