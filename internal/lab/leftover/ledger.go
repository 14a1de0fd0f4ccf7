// Package leftover accounts for each create of a run, and lists those whose result was not seen to go.
// It needs no inventory and no proxy before the cloud, but knows more with the second.
package leftover

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"sync"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/kube"
)

// A Ledger follows the resources of one run, until the end of its clean-up. The zero value works.
type Ledger struct {
	mu        sync.Mutex
	resources []*resource
	byKey     map[kube.Key]*resource
}

type resource struct {
	key     kube.Key
	last    *kube.Object
	creates []*create
	// inherited is the announcement of a create that its manifest came with, as a restored backup does.
	inherited string
	// observeCalls are the names of the calls that have come before its first create. They change nothing.
	observeCalls map[string]bool
	proxied      bool
	// deleteAccepted says that the provider has asked the cloud to delete since the last create.
	deleteAccepted bool
	// absent says that the external resource could no longer be found after that.
	absent bool
	// released says that the resource has gone from the cluster.
	released bool
	// proof is what an import or the cloud itself has shown after the deletion.
	proof Proof
}

// Proof is what is known of an external resource after its deletion, beyond the provider's word.
type Proof int

// The proofs.
const (
	NoProof Proof = iota
	ProvedGone
	ProvedLeaked
	// ProvedOriginalLeaked says that only what it stood for before an edit is still there.
	ProvedOriginalLeaked
)

// A create is one call of the provider's Create.
type create struct {
	// began is the annotation that the runtime has written before it.
	began string
	// object is the resource as it was then.
	object       *kube.Object
	externalName string
	// ids are those in the resource's status, and replyID the one in the cloud's reply.
	ids     map[string]string
	replyID string

	ended, failed bool
	// mayHaveArrived says that its error leaves open whether the cloud has carried it out.
	mayHaveArrived bool
	changedCloud   bool
	// showedID says that it has tried to store a new ID, so a failure may have come only after it made something.
	showedID bool
	// refused says that the cloud has refused one of its changes.
	refused bool
	// unanswered counts its changes that the cloud has got, and has neither carried out in sight nor refused.
	unanswered int
	observed   bool
	// removed says that repro has deleted its result behind the provider's back.
	removed bool
}

// at returns a resource's record. The caller holds the lock.
func (l *Ledger) at(key kube.Key) *resource {
	if r := l.byKey[key]; r != nil {
		return r
	}
	if l.byKey == nil {
		l.byKey = map[kube.Key]*resource{}
	}
	r := &resource{key: key, observeCalls: map[string]bool{}}
	l.byKey[key] = r
	l.resources = append(l.resources, r)
	return r
}

func (r *resource) lastCreate() *create {
	if len(r.creates) == 0 {
		return nil
	}
	return r.creates[len(r.creates)-1]
}

// Add takes a resource that is about to be created.
func (l *Ledger) Add(o *kube.Object) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.at(kube.KeyOf(o)).inherited = kube.Annotation(o, crossplane.CreatePending)
}

// Begin takes a resource as the provider writes it, which may announce a create. If that write then
// fails, the provider does not create, and the caller must cancel.
func (l *Ledger) Begin(o *kube.Object) (cancel func()) {
	l.mu.Lock()
	defer l.mu.Unlock()
	r, began := l.at(kube.KeyOf(o)), kube.Annotation(o, crossplane.CreatePending)
	isKnown := slices.ContainsFunc(r.creates, func(c *create) bool { return c.began == began })
	if began == "" || began == r.inherited || isKnown {
		return func() {}
	}
	c := &create{began: began, object: o}
	r.last = o
	r.creates = append(r.creates, c)
	r.deleteAccepted = false
	r.absent = false
	return func() {
		l.mu.Lock()
		defer l.mu.Unlock()
		r.creates = slices.DeleteFunc(r.creates, func(other *create) bool { return other == c })
	}
}

var noAnswer = regexp.MustCompile(`(?i)deadline exceeded|timeout|timed out|\bEOF\b|connection reset|context canceled`)

// Saw takes a state of a resource, whether that was stored or was only in a write that failed.
func (l *Ledger) Saw(o *kube.Object) {
	l.mu.Lock()
	defer l.mu.Unlock()
	r := l.at(kube.KeyOf(o))
	r.last = o
	c := r.lastCreate()
	if c == nil {
		return
	}
	// A Create that writes the status itself may start from a cached state, in which it has not begun yet.
	ids := crossplane.IDs(o)
	if r.isNewID(c, Outermost(ids)) {
		r.keepReplaced(c, ids)
		c.ids = ids
		c.showedID = true
	}
	// A watch can show an older state after a newer write.
	if began := kube.Annotation(o, crossplane.CreatePending); began != "" && began != c.began {
		return
	}
	r.deleteAccepted = r.deleteAccepted || crossplane.DeleteWasAccepted(o)
	if crossplane.CreateIsPending(o) {
		return // Its name and its status are still those of an earlier create.
	}
	if kube.Annotation(o, crossplane.CreatePending) != "" {
		c.ended = true
		c.failed = crossplane.CreateHasFailed(o)
		c.mayHaveArrived = c.mayHaveArrived || noAnswer.MatchString(crossplane.ErrorOf(o))
	}
	c.observed = c.observed || isReady(o)
	c.externalName = cmp.Or(kube.Annotation(o, crossplane.ExternalName), c.externalName)
	// A write of the status can still have what an earlier create has made.
	isStale := len(c.ids) > 0 && slices.ContainsFunc(r.creates, func(other *create) bool {
		return other != c && maps.Equal(other.ids, ids)
	})
	if len(ids) > 0 && !isStale {
		r.keepReplaced(c, ids)
		c.ids = ids
	}
}

// isNewID says whether an ID was neither there when a create began, nor made by another.
func (r *resource) isNewID(c *create, id string) bool {
	return id != "" && id != Outermost(crossplane.IDs(c.object)) &&
		!slices.ContainsFunc(r.creates, func(other *create) bool { return other != c && Outermost(other.ids) == id })
}

// keepReplaced keeps the identity that a create's record is about to lose. Two creates in one second
// have one annotation, and some providers make a new external resource in an update.
func (r *resource) keepReplaced(c *create, ids map[string]string) {
	if len(c.ids) == 0 {
		return
	}
	path := slices.MinFunc(slices.Collect(maps.Keys(c.ids)), byLength)
	isKept := slices.ContainsFunc(r.creates, func(other *create) bool {
		return other != c && (other.ids[path] == c.ids[path] || other.replyID == c.ids[path])
	})
	if ids[path] == "" || ids[path] == c.ids[path] || isKept {
		return
	}
	replaced := &create{
		began: c.began, object: c.object, ids: c.ids, ended: true, observed: c.observed, removed: c.removed,
	}
	c.removed = false
	r.creates = slices.Insert(r.creates, len(r.creates)-1, replaced)
}

// A Call is one that the cloud has answered.
type Call struct {
	Name string
	// Changed says that it has succeeded, and is no read by its name or its method.
	Changed bool
	// Refused says that it is no such read, and that the cloud has not carried it out.
	Refused bool
	// ID is the one in its reply. IsCreate and IsDelete are known only from clean runs.
	ID                 string
	IsCreate, IsDelete bool
}

// Called takes a resource's call to the cloud.
func (l *Ledger) Called(key kube.Key, call Call) {
	l.mu.Lock()
	defer l.mu.Unlock()
	r := l.at(key)
	r.proxied = true
	c := r.lastCreate()
	switch {
	case c == nil:
		r.observeCalls[call.Name] = true
	case call.Refused && !r.observeCalls[call.Name]:
		c.refused = true
	case !call.Changed || r.observeCalls[call.Name] && !call.IsCreate:
	case call.IsDelete && kube.Deleting(r.last): // Some APIs create by the call that deletes.
		r.deleteAccepted = true
		r.absent = true
	case call.IsCreate && c.replyID != "" && call.ID != c.replyID:
		// An SDK has repeated the call by itself, and the provider knows only the last reply.
		repeated := &create{began: c.began, object: c.object, replyID: c.replyID, ended: true, changedCloud: true}
		r.creates = slices.Insert(r.creates, len(r.creates)-1, repeated)
		c.replyID = call.ID
	case call.IsCreate || !c.changedCloud && !c.observed && !kube.Deleting(r.last):
		c.changedCloud = true
		c.replyID = call.ID
	}
}

// Sending takes a change that is on its way to the cloud. The caller must say when that has got a
// clear answer, since until then a create may have been carried out.
func (l *Ledger) Sending(key kube.Key, name string) (answered func()) {
	l.mu.Lock()
	defer l.mu.Unlock()
	r := l.at(key)
	c := r.lastCreate()
	if c == nil || r.observeCalls[name] {
		return func() {}
	}
	c.unanswered++
	return func() {
		l.mu.Lock()
		defer l.mu.Unlock()
		c.unanswered--
	}
}

// Removed says that repro has had what a resource last made deleted. That counts once the provider has created again.
func (l *Ledger) Removed(key kube.Key) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if c := l.at(key).lastCreate(); c != nil {
		c.removed = true
	}
}

// Released says that a resource has gone from the cluster.
func (l *Ledger) Released(key kube.Key) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.at(key).released = true
}

// NotFound says that the provider's Observe has found nothing.
func (l *Ledger) NotFound(key kube.Key) {
	l.mu.Lock()
	defer l.mu.Unlock()
	r := l.at(key)
	r.absent = r.absent || r.deleteAccepted
}

// Prove overrules what the provider has said of a resource's deletion.
func (l *Ledger) Prove(key kube.Key, proof Proof) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.at(key).proof = proof
}

// HasGone says whether what a resource has last made was seen to go.
func (l *Ledger) HasGone(key kube.Key) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.at(key).hasGone()
}

func (r *resource) hasGone() bool {
	if r.proof != NoProof {
		return r.proof == ProvedGone || r.proof == ProvedOriginalLeaked && len(r.creates) > 1
	}
	return r.absent || r.deleteAccepted && (r.released || !crossplane.HasManagedFinalizer(r.last))
}

// IsCreating says whether a resource's last create may still be running.
func (l *Ledger) IsCreating(key kube.Key) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	r := l.at(key)
	c := r.lastCreate()
	return c != nil && !c.failed && !c.observed && !r.deleteAccepted
}

// IsInCreate says whether the provider is still in its call of Create, and has not lost that in a crash.
func (l *Ledger) IsInCreate(key kube.Key) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	r := l.at(key)
	c := r.lastCreate()
	if c == nil || c.ended || c.observed {
		return false
	}
	// After a crash the runtime stops, or else goes on by a deterministic name and leaves the annotation as it is.
	hasBecomeReady := isReady(r.last) && !isReady(c.object)
	return !hasBecomeReady && crossplane.FailureOf(r.last) != crossplane.CreateIncomplete
}

func isReady(o *kube.Object) bool { return kube.ConditionOf(o, "Ready").Status == "True" }

// HasCreated says whether the provider has begun a create for a resource.
func (l *Ledger) HasCreated(key kube.Key) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	return len(l.at(key).creates) > 0
}

// isCertain says that the create has made something.
func (c *create) isCertain() bool { return c.observed || c.changedCloud }

func (c *create) mayHaveMade(proxied bool) bool {
	switch {
	case c.isCertain() || c.showedID:
		return true
	case c.ended && !c.failed && !c.refused: // Some providers report a create that the cloud has refused as done.
		return true
	case proxied:
		return c.unanswered > 0
	}
	return !c.ended || c.mayHaveArrived
}

// isSameAs says whether two creates stand for one external resource, as when the second has taken over the first's.
func (c *create) isSameAs(other *create) bool {
	if c.replyID != "" {
		return c.replyID == other.replyID || c.replyID == other.externalName ||
			slices.Contains(slices.Collect(maps.Values(other.ids)), c.replyID)
	}
	return c.externalName == other.externalName && maps.Equal(c.ids, other.ids) &&
		(c.externalName != "" || len(c.ids) > 0)
}
