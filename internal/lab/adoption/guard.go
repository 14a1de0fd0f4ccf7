// Package adoption keeps a provider from updating or deleting an external resource that was there before.
//
// It rests on the order of crossplane-runtime's reconciler, which is the same in each provider. After
// Observe, the reconciler adds its finalizer, and goes no further if that write fails. Before a Create it
// then writes the annotation external-create-pending. So a write that adds the finalizer, and whose status
// shows an external resource, comes just before an adoption. Refusing it leaves that thing untouched.
package adoption

import (
	"sync"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/kube"
)

// A Guard follows the resources of one run. A nil one allows everything.
type Guard struct {
	// Made has what this command's runs have created. A resource may adopt that.
	Made *Made
	// InOwnAccount says whether what a resource has found is in an account that only this command has.
	InOwnAccount func(kube.Key) bool
	// OnExisting is told once of each resource that has found something that was there before. With
	// changed, the provider was stopped too late, and may have updated it.
	OnExisting func(resource *kube.Object, changed bool)

	mu        sync.Mutex
	resources map[kube.Key]*resource
	// stopped says that the run may begin no more creates.
	stopped bool
}

type stage int

const (
	observing stage = iota // The provider has not gone past Observe.
	finalized              // It has added its finalizer, and so is about to create or to update.
	owning                 // It has begun a create, or has found what this command has made.
	barred                 // It may do nothing more.
)

type resource struct {
	stage stage
	last  *kube.Object
	// observeCalls are the names of the calls that have come before the finalizer.
	observeCalls map[string]bool
}

// Add guards a managed resource that is about to be created, unless it only observes.
func (g *Guard) Add(o *kube.Object) {
	if g == nil || crossplane.OnlyObserves(o) {
		return
	}
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.resources == nil {
		g.resources = map[kube.Key]*resource{}
	}
	g.resources[kube.KeyOf(o)] = &resource{last: o.DeepCopy(), observeCalls: map[string]bool{}}
}

// stageOf counts a resource that is not guarded as owning.
func (g *Guard) stageOf(key kube.Key) stage {
	if g == nil {
		return owning
	}
	g.mu.Lock()
	defer g.mu.Unlock()
	if r := g.resources[key]; r != nil {
		return r.stage
	}
	return owning
}

// advance moves a resource to a later stage, and says whether it may go on.
func (g *Guard) advance(key kube.Key, to stage) bool {
	g.mu.Lock()
	defer g.mu.Unlock()
	r := g.resources[key]
	switch {
	case r.stage >= owning:
	case g.stopped:
		r.stage = barred
	default:
		r.stage = to
	}
	return r.stage != barred
}

// showsCreate takes a create's result too, since a runtime with a bug may not have announced that create.
func showsCreate(o *kube.Object) bool {
	return kube.Annotation(o, crossplane.CreatePending) != "" || kube.Annotation(o, crossplane.CreateSucceeded) != ""
}

// AllowsWrite judges a write of the provider's to a resource, other than to its status. The object
// is the body of that write, which for a patch may be empty.
func (g *Guard) AllowsWrite(key kube.Key, o *kube.Object) bool {
	switch current := g.stageOf(key); {
	case current >= owning:
		return current == owning
	case showsCreate(o):
		return g.advance(key, owning)
	case !crossplane.HasManagedFinalizer(o):
		return true
	case !crossplane.ShowsExternal(o):
		return g.advance(key, finalized)
	case g.InOwnAccount(key) || g.Made.Await(o):
		return g.advance(key, owning)
	default:
		g.bar(o, current == finalized)
		return false
	}
}

// AllowsCall judges a call to the cloud. It is for an Observe that leaves no mark in the status: a new
// sort of change that follows the finalizer, with no create begun, is an update.
func (g *Guard) AllowsCall(key kube.Key, name string, mayChange bool) bool {
	current := g.stageOf(key)
	if current == owning {
		return true
	}
	g.mu.Lock()
	r := g.resources[key]
	if current == observing {
		r.observeCalls[name] = true
	}
	isChange, last := mayChange && !r.observeCalls[name], r.last
	g.mu.Unlock()
	switch {
	case !isChange:
		return true
	case current == finalized && g.InOwnAccount(key):
		return g.advance(key, owning)
	}
	g.bar(last, false)
	return false
}

// Saw is told of each state of a resource. It catches an adoption that no write and no call has shown in time.
func (g *Guard) Saw(o *kube.Object) {
	if g == nil {
		return
	}
	key := kube.KeyOf(o)
	hasCreated := showsCreate(o)
	if hasCreated {
		g.Made.Add(o)
	}
	if g.stageOf(key) >= owning {
		return
	}
	g.mu.Lock()
	g.resources[key].last = o
	g.mu.Unlock()
	wentOn := kube.ConditionOf(o, "Synced").Status == "True" || crossplane.UpdateHasFailed(o)
	switch {
	case hasCreated:
		g.advance(key, owning)
	case !crossplane.HasManagedFinalizer(o) || !wentOn:
	case g.Made.Has(o) || g.InOwnAccount(key):
		g.advance(key, owning)
	default:
		g.bar(o, true)
	}
}

// bar stops a resource that has found something, and with it each of the run's that has not begun its create.
func (g *Guard) bar(o *kube.Object, changed bool) {
	g.mu.Lock()
	r := g.resources[kube.KeyOf(o)]
	isNews := r.stage != barred
	r.stage = barred
	g.stopped = true
	g.mu.Unlock()
	if isNews {
		g.OnExisting(o, changed)
	}
}

// Stop bars each resource that owns nothing, and returns those. They must be released, since a
// deletion could only reach what someone else has made.
func (g *Guard) Stop() (release []kube.Key) {
	if g == nil {
		return nil
	}
	g.mu.Lock()
	defer g.mu.Unlock()
	g.stopped = true
	for key, r := range g.resources {
		if r.stage != owning {
			r.stage = barred
			release = append(release, key)
		}
	}
	return release
}
